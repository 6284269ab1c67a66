// Takes the place of chalk in Jest's bundle: messages have no colours here.
const plain = (text: unknown) => String(text);

export default { bgYellow: plain, bold: plain, dim: plain, green: plain, inverse: plain, red: plain, yellow: plain };
