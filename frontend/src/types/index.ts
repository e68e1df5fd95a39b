/** What the websocket commands answer. Times are ISO text. */

export type * from "./automations";
export type * from "./common";
export type * from "./history";
export type * from "./house";
export type * from "./letters";
export type * from "./waiting";
