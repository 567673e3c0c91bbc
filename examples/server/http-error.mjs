/** An error that is sent to the client as `status`, with `message` in a JSON body. */
export class HttpError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}
