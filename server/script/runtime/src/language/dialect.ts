// Tells which language a text is in, by its syntax and by the names under which it uses Playwright's API.
import { isApiType, isFinder, membersNamed, slotNamed } from './api/members';
import { itemOf } from './api/types';
import type { Environment } from './environment';
import { tokenize, type Token } from './syntax/tokens';
import type { Dialect } from './syntax/tree';
import { isEnum } from './translate/library';
import { findMember, isRenamed } from './translate/playwright';

/** Valid JavaScript with none of these is in no dialect, which spares nearly every entry the tokenizer. */
export const DIALECT_HINT =
  /\.\s*(?:[A-Z]|[a-z]+_|(?:first|last|owner|visible|url|frames|pages|contexts)\b(?!\()|(?:navigate|resume|query\w+|evalOn\w+|o(?:n|nce|ff)[A-Z]\w+|keyboard|mouse|touchscreen|clock|not|compile|sleep|environ|getenv|println)\b(?!\.[a-z]+[A-Z(]))|[(,]\s*\w+\s*=[^=>]|\b(?:True|False|None|print|len|assert\w+|get_by_|frame_locator|GetBy|(?:Frame)?Locator\(|Expect|\w+Options\(|os\.)/;

const JAVA_CALLS =
  /^(assert(That|Equals|NotEquals|True|False|Null|NotNull)|Pattern\.compile|System\.(out|err|getenv)|Arrays\.asList|Paths\.get|Playwright\.create|Thread\.sleep|PlaywrightAssertions\.\w+)$/;
const CSHARP_CALLS =
  /^(Expect|Assertions\.Expect|Console\.Write(Line)?|Assert\.[A-Z]\w+|Task\.Delay|Playwright\.[A-Z]\w+)$/;
const PYTHON_CALLS = /^(print|len|a?sync_playwright|re\.compile|time\.sleep|asyncio\.\w+|os\.(environ|getenv))$/;
const PYTHON_HEADER = /^(def|with|for|if|while|try|class|async)$/;
const JAVA_GETTERS = /^(keyboard|mouse|touchscreen|clock|not|o(n|nce|ff)[A-Z]\w+)$/;
const PYTHON_PROPERTIES = /^(first|last|owner|visible|url|frames|pages|contexts)$/;
const BROWSERS = /^(chromium|firefox|webkit)$/i;
const ALL: Dialect[] = ['Python', 'Java', 'C#'];

/** A chain of members whose value is, or may be, one of Playwright's objects. */
interface Chain {
  /** Whether its first name is known to hold one. Otherwise that name is not defined at all. */
  isCertain: boolean;
  /** Whether it is still on such an object, and has not reached data. */
  isOnApi: boolean;
  member: string;
}

class Detector {
  readonly #votes = { Python: 0, Java: 0, 'C#': 0 };
  readonly #excluded = new Set<Dialect>();
  readonly #tokens: Token[];
  /** Names that the text uses as plain variables, so they may hold anything. */
  readonly #own = new Set<string>();

  constructor(
    text: string,
    readonly isJavaScript: boolean,
    readonly environment: Environment,
  ) {
    const all = tokenize(text, isJavaScript ? 'JavaScript' : 'unknown');
    this.#tokens = all.filter(token => token.kind !== 'comment');
    for (const { kind, text: comment } of all) {
      if (kind === 'comment' && comment.startsWith('#')) this.#vote('Python', !comment.startsWith('#!'));
      else if (kind === 'comment' && isJavaScript) this.#excluded.add('Python');
    }
  }

  #word(place: number): string {
    return this.#tokens[place]?.text ?? '';
  }

  #isName(place: number): boolean {
    return this.#tokens[place]?.kind === 'name';
  }

  #isMember(place: number): boolean {
    return this.#word(place - 1) === '.' || this.#word(place - 1) === '?.';
  }

  #vote(dialect: Dialect, condition: unknown = true): void {
    if (condition) this.#votes[dialect]++;
  }

  #isFree(name: string): boolean {
    return !this.#own.has(name) && !this.environment.hasGlobal(name);
  }

  detect(): Dialect | undefined {
    for (let place = 0; place < this.#tokens.length; place++) {
      if (this.#isOnlyJavaScript(place)) return undefined;
      if (this.isJavaScript) this.#noteVariable(place);
      else this.#readSyntax(place);
    }
    this.#readChains();
    const candidates = ALL.filter(dialect => this.#votes[dialect] > 0 && !this.#excluded.has(dialect));
    return candidates.sort((one, other) => this.#votes[other] - this.#votes[one])[0];
  }

  #isOnlyJavaScript(place: number): boolean {
    const token = this.#tokens[place];
    if (!token || this.#isMember(place)) return false;
    const { text, kind, literal } = token;
    const next = this.#word(place + 1);
    if (kind === 'regex' || literal?.quote === '`' || text === '===' || text === '!==') return true;
    if (text === 'const' || text === 'let')
      return next === '{' || next === '[' || (this.#isName(place + 1) && !this.#isName(place + 2));
    if (text === 'function') return next === '(' || next === '*' || this.#isName(place + 1);
    if (text === '{')
      return /^[(,]$/.test(this.#word(place - 1)) && this.#isName(place + 1) && this.#word(place + 2) === ':';
    if (!this.isJavaScript) return false;
    if (/^(=>|var|new|true|false|null|undefined)$/.test(text) || (text === ')' && next === '{'))
      this.#excluded.add('Python');
    if (text === '=>') this.#excluded.add('Java');
    return /^(class|import|export|catch|typeof|this|delete)$/.test(text);
  }

  #noteVariable(place: number): void {
    if (!this.#isName(place) || this.#isMember(place)) return;
    const [name, before, next] = [this.#word(place), this.#word(place - 1), this.#word(place + 1)];
    if (/^(True|False|None)$/.test(name) ? next !== '=' && next !== ':' : /^(\??\.|\()$/.test(next)) return;
    if (before === '(' && /^([eE]xpect|assertThat)$/.test(this.#word(place - 2))) return;
    // `row = page.locator('tr')` holds one of Playwright's objects all the same.
    const value = next === '=' && before !== '(' && before !== ',' ? place + 2 : undefined;
    if (value && this.#chainFrom(this.#word(value))?.isCertain && /^[.(]$/.test(this.#word(value + 1))) return;
    this.#own.add(name);
  }

  /** Syntax that JavaScript lacks. */
  #readSyntax(place: number): void {
    const token = this.#tokens[place];
    if (!token || this.#isMember(place)) return;
    const { text, indent, literal } = token;
    const next = this.#word(place + 1);
    if (literal?.prefix) this.#vote(/[$@]/.test(literal.prefix) ? 'C#' : 'Python');
    if (indent !== undefined) {
      this.#vote('Python', PYTHON_HEADER.test(text) && this.#endsHeader(place));
      this.#vote('Python', (text === 'from' || text === 'assert') && next !== '.');
      this.#vote('Python', text === 'import' && /^(re|os|time|json|asyncio|pytest)$/.test(next));
      this.#vote('Java', (text === 'import' || text === 'package') && /^(static|com|java|org)$/.test(next));
      this.#vote('C#', (text === 'using' || text === 'namespace') && /^([A-Z]|static$|var$)/.test(next));
    }
    this.#vote(
      'Python',
      text === 'lambda' || ((text === 'not' || text === 'and' || text === 'or') && this.#isName(place + 1)),
    );
    this.#vote('Python', text === 'for' && this.#word(place + 2) === 'in');
    this.#vote('Java', (text === '->' && next !== 'None') || (text === '@' && /^[A-Z]/.test(next)));
    this.#vote('C#', text === 'foreach' || (text === 'new' && /^[({[]$/.test(next)));
    // A typed declaration, such as `Locator row =` or `List<String> names =`.
    const isDeclared = this.#isName(place + 1) && /^[=:]$/.test(this.#word(place + 2));
    if (!isDeclared || this.#tokens[place + 1]?.indent !== undefined) return;
    if (/^(I[A-Z]\w+|string|bool)$/.test(text)) this.#vote('C#');
    else if (/^([A-Z]\w*|int|long|double|boolean|\]|>)$/.test(text)) this.#votes.Java += 0.1;
  }

  /** Whether the line that starts at `place` has a colon of its own, outside any brackets. */
  #endsHeader(place: number): boolean {
    let open = 0;
    for (let ahead = place + 1; ahead < place + 200; ahead++) {
      const token = this.#tokens[ahead];
      if (!token || (open === 0 && (token.indent !== undefined || token.text === '{' || token.text === '?'))) break;
      if (open === 0 && token.text === ':') return true;
      open += /^[([{]$/.test(token.text) ? 1 : /^[)\]}]$/.test(token.text) ? -1 : 0;
    }
    return false;
  }

  #chainFrom(name: string): Chain | undefined {
    if (this.#own.has(name) || !/^[A-Za-z_]/.test(name)) return undefined;
    const type = this.environment.typeOfGlobal(name);
    const isCertain =
      isApiType(itemOf(type) ?? type) || (isFinder(name) && !type) || (name === 'Page' && this.#isFree(name));
    return isCertain || this.#isFree(name) ? { isCertain, isOnApi: true, member: name } : undefined;
  }

  #readChains(): void {
    let chain: Chain | undefined;
    /** For each open bracket, the chain that it interrupts. */
    const interrupted: (Chain | undefined)[] = [];
    for (const [place, { text, kind }] of this.#tokens.entries()) {
      if (text === '(' || text === '[' || text === '{') {
        interrupted.push(text === '{' ? undefined : chain);
        chain = undefined;
      } else if (text === ')' || text === ']' || text === '}') {
        chain = interrupted.pop();
      } else if (kind === 'name' && this.#isMember(place)) {
        chain = chain?.isOnApi ? this.#readMember(place, chain) : undefined;
      } else if (kind === 'name') {
        this.#readName(place, interrupted.at(-1));
        chain = /^(await|return|if|while|in|of)$/.test(text) ? undefined : this.#chainFrom(text);
      } else if (text !== '.' && text !== '?.') {
        chain = undefined;
      }
    }
  }

  /** `call` is the chain whose brackets the name is in. */
  #readName(place: number, call: Chain | undefined): void {
    const [name, next] = [this.#word(place), this.#word(place + 1)];
    if (next === '=' && call && /^[(,]$/.test(this.#word(place - 1))) {
      const slots = membersNamed(call.member).flatMap(each => each.parameters ?? []);
      const isOption = slotNamed(slots, name) ?? slots.some(slot => slotNamed(slot.fields, name));
      this.#vote('Python', isOption && !this.environment.hasGlobal(name));
    }
    if (!this.#isFree(name)) return;
    const member = next === '.' ? this.#word(place + 2) : '';
    const called = member ? `${name}.${member}` : next === '(' ? name : '';
    this.#vote('Python', /^(True|False|None)$/.test(name) || PYTHON_CALLS.test(called));
    this.#vote('Java', JAVA_CALLS.test(called));
    this.#vote(
      'C#',
      CSHARP_CALLS.test(called) || (name === 'Page' && member && !this.isJavaScript && !member.endsWith('Options')),
    );
    if (member && isEnum(name)) this.#vote(/[a-z]/.test(member) ? 'C#' : 'Java');
    if (this.#word(place - 1) === 'new')
      this.#vote('Java', member.endsWith('Options') || (name === 'SelectOption' && next === '('));
    if (next === '(' && isFinder(name))
      this.#vote(name.includes('_') ? 'Python' : 'C#', !/^[a-z][a-zA-Z]+$/.test(name));
  }

  #readMember(place: number, chain: Chain): Chain | undefined {
    const [name, next] = [this.#word(place), this.#word(place + 1)];
    if (next === '=') {
      // The text gives the object a member of its own.
      this.#own.add(`.${name}`);
      return undefined;
    }
    if (this.#own.has(`.${name}`)) return undefined;
    const found = findMember(undefined, name.replace(/^not_/, ''), () => true);
    const isSure = chain.isCertain || !this.isJavaScript;
    if (/^[A-Z]/.test(name)) {
      this.#vote(
        'C#',
        found || /^(RunAnd)?WaitFor\w+Async$/.test(name) || (isSure && (name.endsWith('Async') || next === '+=')),
      );
    } else if (name.includes('_')) {
      this.#vote('Python', found || (chain.isCertain && /^(expect|get|to)_/.test(name)));
    } else {
      if (found && next === '(' && this.isJavaScript) this.#excluded.add('C#');
      this.#vote(
        'Java',
        isSure &&
          next === '(' &&
          ((isRenamed(name) && (name !== 'resume' || chain.member === 'route')) || JAVA_GETTERS.test(name)),
      );
      this.#vote('Python', isSure && PYTHON_PROPERTIES.test(name) && this.#isReadAsProperty(place));
    }
    const results = membersNamed(found?.name ?? '').map(each => itemOf(each.result) ?? each.result);
    return { ...chain, isOnApi: results.some(isApiType) || BROWSERS.test(name), member: found?.name ?? name };
  }

  /** JavaScript would get the method itself here, which is of no use. */
  #isReadAsProperty(place: number): boolean {
    const next = this.#word(place + 1);
    if (next === '.')
      return (
        !/^(name|length|toString)$/.test(this.#word(place + 2)) &&
        findMember(undefined, this.#word(place + 2), () => true) !== undefined
      );
    return next === '[' || this.#tokens[place + 1]?.kind === 'end' || (!this.isJavaScript && this.#isName(place + 1));
  }
}

/** `isJavaScript` says that the text parses as such, which raises the bar. No answer means JavaScript. */
export function dialectOf(text: string, isJavaScript: boolean, environment: Environment): Dialect | undefined {
  if (isJavaScript && !DIALECT_HINT.test(text)) return undefined;
  return new Detector(text, isJavaScript, environment).detect();
}
