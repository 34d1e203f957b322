// The lab's engine with no page round it.
export { Core } from "./core";
export { Model } from "./model";
export { Service } from "./service";
