// Takes the place of jest-message-util, which reads files. `toThrow` thus prints no stack, which would be QuickJS's.

export const formatExecError = () => '';
export const formatStackTrace = () => '';
export const separateMessageFromStack = () => ({});
