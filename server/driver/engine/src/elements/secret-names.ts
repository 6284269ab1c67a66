// Tells the name of a secret ("API key") from a name that only talks about one ("API key name").

/** Every name of a secret has one of these in it. */
export const SECRET_HINT = /pass|pw|pin|token|secret|key|phrase/i;

const SECRET =
  '(pass ?(word|phrase|code)|passw(d|ort)|^(user )?pass\\b|\\b(pwd?|pin)\\b|token|secret|' +
  '(api|access|app|auth|private|licen[cs]e|encryption|signing|master|recovery) ?key|(recovery|seed) phrase)';
/** Words that leave it a secret when they follow. Not "code": a PIN code is also India's postal code. */
const SUFFIX = '( (key|phrase|value|input|field|text|plain|confirm\\w*|again|repeat|here|required|optional))*';
/** What starts a remark, or the text of a button or a link in the label. */
const REMARK = ' (for|of|to|from|on|or|must|show|hide|forgot)\\b';
/** After one of these, the field is for something else: "Name of the token". */
const OTHER_SUBJECT = '\\b(of|for|to|about|search|filter|find|max|forgot|not|never)\\b';

const NAMES_SECRET = new RegExp(`^((?!${OTHER_SUBJECT}).)*${SECRET}${SUFFIX}($|${REMARK})`);
const IS_TELLING = new RegExp(`${SECRET}|mail|user ?name|search`);

/** `txtAPIKey2` gives `txt api key`. */
const wordsOf = (text: string) =>
  text
    .replace(/([a-z])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .trim();

/** The first telling clause decides, so the label "Token name" outweighs the id `token`. */
export function namesSecret(texts: string[]): boolean {
  const clauses = texts.flatMap(text => text.split(/[\n(]|[:,.?*-]\s/)).map(wordsOf);
  return NAMES_SECRET.test(clauses.find(clause => IS_TELLING.test(clause)) ?? '');
}
