// The library words its advice for the command. Here a flag becomes the control that does its job,
// and advice that still needs a terminal is left out. Text in double quotes is the user's, and stays.

const quoted = /"(?:\\.|[^"\\])*"/g;
const flag = /(?<![\w-])--[a-z][a-z-]*/;
const command = /\bqueens (?:command|check|count|judge|list|puzzle|serve|show|solve|trace)\b/;

/** Changes a message while its quotations are hidden. */
function aroundQuotes(message: string, change: (text: string) => string): string {
  const quotes: string[] = [];
  const hidden = message.replace(quoted, (quote) => `"${quotes.push(quote) - 1}"`);
  return change(hidden).replace(/"(\d+)"/g, (quote, index) => quotes[Number(index)] ?? quote);
}

/** A sentence is "FACT: ADVICE, or ADVICE; ADVICE", with any of those parts. The fact stays. */
function pruneSentence(sentence: string, unwanted: RegExp): string {
  if (!unwanted.test(sentence)) return sentence;
  const [first = "", ...others] = sentence.replace(/\.$/, "").split(/(?=, or |; )/);
  const kept = others.filter((part) => !unwanted.test(part)).join("");
  if (!unwanted.test(first)) return `${first}${kept}.`;
  const fact = first.slice(0, Math.max(first.lastIndexOf(": ", first.search(unwanted)), 0));
  const rest = [fact, kept.replace(/^(, or|;) /, "")].filter(Boolean).join(": ");
  return rest && `${rest.charAt(0).toUpperCase()}${rest.slice(1)}.`;
}

function prune(message: string, unwanted: RegExp): string {
  return aroundQuotes(message, (text) => {
    if (!unwanted.test(text)) return text;
    const sentences = text.split(/(?<=[.?!]) (?=[A-Z])|\n/).map((sentence) => pruneSentence(sentence, unwanted));
    return sentences.filter(Boolean).join(" ");
  });
}

export function withoutCommands(message: string): string {
  return prune(message, command);
}

/** The judge keeps the editor's text in a file, which the user never sees. */
export function withoutFileName(message: string): string {
  const file = /(^|\. | )solution\.(?:py|js|java|cpp|c|go)(?=[ ,:;]|\.?$)/gi;
  const reword = (_: string, lead: string) => `${lead}${lead === " " ? "your" : "Your"} code`;
  return aroundQuotes(message, (text) => text.replace(file, reword));
}

/** What a view calls the control for a flag. It is a choice if it stands for the flag's value too. */
export type Controls = (name: string, value: string) => { label: string; isChoice?: boolean } | undefined;

export function withControls(message: string, controls: Controls): string {
  const use = new RegExp(`([Gg]ive )?(${flag.source})( \\w+| '[^']*')?`, "g");
  const reword = (whole: string, give = "", name = "", value = "") => {
    const control = controls(name.slice(2), value.trim());
    if (!control) return whole;
    if (!give && value.startsWith(" '")) return value.slice(2, -1); // an example, quoted for a shell
    if (!control.isChoice) return `${give}“${control.label}”${value}`;
    return `${give.replace("give", "choose").replace("Give", "Choose")}“${control.label}”`;
  };
  return prune(
    aroundQuotes(message, (text) => text.replace(use, reword)),
    flag,
  );
}
