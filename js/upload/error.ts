import { escapeControls } from "../escape.ts";

export type UploadErrorCode =
  /** The browser lacks IndexedDB or Web Locks, or the page is not served securely. */
  | "unsupported"
  /** The disk or the storage quota is full. */
  | "storage-full"
  /** The browser's storage failed, or a newer version of this package wrote it. */
  | "storage"
  /** The job was removed, or has expired. */
  | "removed"
  /** The job is bound to another address. */
  | "destination"
  /** `restart` lacks the file, or was given other rows. */
  | "source"
  /** The server rejected a batch. */
  | "refused"
  /** The response is not a verdict on the rows: for example a login page, or a 2xx that reports an error. */
  | "no-verdict"
  /** The retries are exhausted. */
  | "unavailable";

/** Why staging or uploading stopped. Unless the job is gone, calling `upload` again resumes it. */
export class UploadError extends Error {
  override readonly name = "UploadError";
  readonly code: UploadErrorCode;
  /** The HTTP status, if there was an error response. */
  readonly status: number | undefined;
  /** The message in the response body, if it has one. */
  readonly serverMessage: string | undefined;
  /** The server's `Retry-After`, in seconds. */
  readonly retryAfter: number | undefined;
  /** The response is the stored result of an earlier attempt with the same key. @internal */
  readonly isReplay: boolean | undefined;

  constructor(
    code: UploadErrorCode,
    message: string,
    options: ErrorOptions & {
      status?: number;
      serverMessage?: string;
      retryAfter?: number;
      isReplay?: boolean;
    } = {},
  ) {
    super(escapeControls(message), options);
    this.code = code;
    this.status = options.status;
    this.serverMessage = options.serverMessage;
    this.retryAfter = options.retryAfter;
    this.isReplay = options.isReplay;
  }
}
