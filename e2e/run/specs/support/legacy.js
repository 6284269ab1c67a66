// A CommonJS module.
/* global module, __filename */
module.exports = { twice: number => number * 2, file: __filename };
