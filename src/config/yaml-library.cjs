// CommonJS can load on first use without becoming asynchronous, so a run on XML never pays for it.
/* eslint-disable no-undef, @typescript-eslint/no-require-imports */
exports.yamlLibrary = () => require('yaml');
