// The API's types, under short names. `make lint-web` generates api.d.ts from the spec.
type Schemas = import("../build/api").components["schemas"];

type Advice = Schemas["Advice"];
type Analysis = Schemas["Analysis"];
type Combination = Schemas["Combination"];
type Decision = Schemas["Decision"];
type GameEvent = Schemas["Event"];
type Pairing = Schemas["Pairing"];
type Replay = Schemas["Replay"];
type Tournament = Schemas["Tournament"];
type Update = Schemas["Update"];
type View = Schemas["View"];

// Answers may have any field, so tsconfig.json allows only declared ones after a dot.
interface DOMStringMap {
  by?: string;
  card?: string;
  for?: string;
  usable?: string;
}
