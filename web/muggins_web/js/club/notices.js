// The notices of the club's page.

import { noticesFor } from "../notices.js";
import { inClubWords } from "./refusals.js";

export const notices = noticesFor("club", inClubWords);
export const tell = notices.tell;
export const attempt = notices.attempt;
export const action = notices.action;
