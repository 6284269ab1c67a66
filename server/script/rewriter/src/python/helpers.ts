// The Python functions that stand in where JavaScript's rules differ. A file gets only those that it uses.

export interface Helper {
  imports?: string[];
  source: string;
}

export const HELPERS = {
  as_text: {
    source: String.raw`
def as_text(value: object) -> str:
    """JavaScript's String(value)."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, list):
        return ",".join("" if item is None else as_text(item) for item in value)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "[object Object]" if isinstance(value, dict) else "NaN" if value != value else str(value)`,
  },
  as_number: {
    imports: ['math', 're'],
    source: String.raw`
def as_number(text: str, ending: str = r"\s*\Z") -> float:
    """JavaScript's Number(text) for decimal text, or parseFloat(text) if any ending will do."""
    match = re.match(r"\s*([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)" + ending, text)
    if not match:
        return 0 if ending and not text.strip() else math.nan
    number = float(match[1])
    return int(number) if number.is_integer() else number`,
  },
  parse_int: {
    imports: ['math', 're'],
    source: String.raw`
def parse_int(text: str) -> float:
    """JavaScript's parseInt(text, 10)."""
    match = re.match(r"\s*([-+]?[0-9]+)", text)
    return int(match[1]) if match else math.nan`,
  },
  to_fixed: {
    imports: ['decimal'],
    source: String.raw`
def to_fixed(number: float, digits: int = 0) -> str:
    """JavaScript's number.toFixed(digits), which rounds a half away from zero."""
    return format(decimal.Decimal(number).quantize(decimal.Decimal(1).scaleb(-digits), decimal.ROUND_HALF_UP), "f")`,
  },
  is_truthy: {
    source: String.raw`
def is_truthy(value: object) -> bool:
    """JavaScript's Boolean(value), for which an empty list is true and NaN is false."""
    return isinstance(value, (list, dict, bytes)) or (bool(value) and value == value)`,
  },
  is_same: {
    source: String.raw`
def is_same(left: object, right: object) -> bool:
    """JavaScript's ===, for which true is not 1."""
    if isinstance(left, (list, dict, bool)) or isinstance(right, bool):
        return left is right
    return left == right`,
  },
  length_of: {
    source: String.raw`
def length_of(value: "str | list[object]") -> int:
    """JavaScript's value.length, which counts text in UTF-16 units."""
    return len(value.encode("utf-16-le", "surrogatepass")) // 2 if isinstance(value, str) else len(value)`,
  },
} satisfies Record<string, Helper>;
