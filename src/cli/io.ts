/** The process as commands see it. */
export interface Io {
  /** Results. */
  stdout: NodeJS.WriteStream;
  /** Everything else. */
  stderr: NodeJS.WriteStream;
  stdin: NodeJS.ReadStream;
  env: NodeJS.ProcessEnv;
  setExitCode(code: number): void;
}
