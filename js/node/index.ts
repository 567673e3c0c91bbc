export { type FileLog, type FileLogOptions, logToFiles } from "../log/files.ts";
export { paths } from "./paths.ts";
