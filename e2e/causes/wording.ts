// The many ways to say each kind of fact, for the labels' patterns.

export const BROKE_OFF =
  /ERR_[A-Z_]+|bro(ke|ken)[ -]off|cut[ -](off|short)|connection|hung up|dropped|truncated|incomplete|interrupted|network error|^(?!.*(pending|still waiting|\byet\b)).*no (answer|response)/i;
export const PENDING =
  /pending|in flight|under way|unanswered|outstanding|still (wait|load|open|running)|no (answer|response|reply)|(not|n't|never|yet to)( yet)?( been| be)? (answer|finish|respond|complete|return|come back)/i;
export const LATE =
  /\blate\b|\blater\b|after (the|its|that|this) (\S+ ){0,2}(timeout|call|wait|time)|just after|too slow/i;
export const GONE = /\bgone\b|disappear|vanish|removed|went away|no longer|was (there|here|on the page|shown|visible)/i;
export const REDIRECTED =
  /redirect|sent (\S+ ){0,2}to|(went|led|moved|navigated|taken) to|ended up|landed|(signed|logged) out|session/i;
export const CHALLENGE =
  /\b401\b|basic auth|http auth|httpCredentials|asks? for (a )?(user ?name|password|credentials)/i;
export const NOT_SUBMITTED = /submit|not (be )?sen[dt]|invalid|not valid|validat/i;
export const OTHER_TAB = /(other|new|second|different) (tab|window|page)|pop-?up|\btab \d|pages\(\)/i;
export const VIRTUAL = /virtual|scroll|(draws?|renders?|shows?) only|only (\S+ ){0,6}(drawn|rendered|in the DOM)/i;
export const PAGINATED =
  /paginat|\bpaged\b|\bpager\b|(more|other|another|next|later|further|several|\d+) pages?\b|page \d+ of/i;
export const CLOSED = /closed|collapsed|\bopen(ed|s)?\b|\bexpand|not (selected|active|chosen)|inactive|unselected/i;
export const HIDDEN = /hidden|not visible|invisible|display: ?none|not (shown|displayed)/i;
export const DISABLED = /disabled|not enabled/i;
export const COVERED = /cover|intercept|in front|on top|behind|in the way|obscur|overla[yp]|block/i;
export const HEADER = /header|heading row|thead/i;
export const SPLIT = /split|across|spread|separate elements|(several|two|2|different) (elements|cells|items)/i;
export const NO_OPTION =
  /\bno\b.*option|option.*\b(not|none|missing)\b|not (one of|among|an option)|options are|none of/i;

/** Says that a locator matches `count` elements. */
export const matches = (count: number) =>
  new RegExp(`\\b${count} (\\w+ )?(elements|match|buttons|links|fields|cells|textboxes)|matches ${count}\\b`, 'i');
