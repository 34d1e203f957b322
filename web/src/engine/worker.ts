// What a worker runs.
import { expose } from "comlink";
import { carryProblems } from "./problem";
import { Service } from "./service";

carryProblems();
expose(Service);
