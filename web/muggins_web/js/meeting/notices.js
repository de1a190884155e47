// The notices of the pages for meeting strangers.

import { noticesFor } from "../notices.js";
import { inMeetingWords } from "../problems.js";

export const notices = noticesFor("meeting", inMeetingWords);
