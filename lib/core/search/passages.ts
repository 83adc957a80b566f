const passageLength = 800;

/** A paragraph that is too long breaks at a space or a Japanese full stop where it has one, and never inside a character. */
const piece = new RegExp(String.raw`\S.{0,${passageLength - 1}}(?:(?=\s|$)|(?<=。))|\S{1,${passageLength}}`, "gsu");

/** Every passage repeats its headings, so a line of more than 200 characters counts as text. */
const hashHeading = /^ {0,3}(#{1,6})[ \t\u3000].{1,200}$/;
const underline = /^(?:={3,}|-{3,})[ \t]*$/;
const codeFence = /^\s*(`{3,}(?!.*`)|~{3,})/;

interface Heading {
  level: number;
  text: string;
}

interface Section {
  /** Its own heading comes last, after those that it stands under. */
  headings: Heading[];
  lines: string[];
}

/** Splits text or Markdown into passages of whole paragraphs. Each starts with all the headings that it stands under. */
export function passagesOf(text: string): string[] {
  return sectionsOf(text).flatMap(({ headings, lines }, index, sections) => {
    const title = headings.map((heading) => heading.text).join("\n");
    const bodies = groupParagraphs(lines.join("\n"));
    if (bodies.length > 0) return bodies.map((body) => (title ? `${title}\n\n${body}` : body));
    const hasSubsection = (sections[index + 1]?.headings.length ?? 0) > headings.length;
    return title && !hasSubsection ? [title] : [];
  });
}

function sectionsOf(text: string): Section[] {
  let current: Section = { headings: [], lines: [] };
  const sections = [current];
  let openFence: string | undefined;
  for (const line of text.replace(/^\uFEFF/, "").split(/\r\n?|\n/)) {
    const fence = codeFence.exec(line)?.[1];
    if (!openFence) openFence = fence;
    else if (fence?.startsWith(openFence)) openFence = undefined;

    const heading = openFence ? undefined : headingAt(line, current.lines);
    if (!heading) {
      current.lines.push(line);
      continue;
    }
    if (underline.test(line)) current.lines.pop();
    current = { headings: [...current.headings.filter(({ level }) => level < heading.level), heading], lines: [] };
    sections.push(current);
  }
  return sections;
}

/** A heading is a line that starts with `#`, or a paragraph of one line that `line` underlines. */
function headingAt(line: string, before: string[]): Heading | undefined {
  const hashes = hashHeading.exec(line)?.[1];
  if (hashes) return { level: hashes.length, text: line.trim() };
  const title = underline.test(line) && !before.at(-2)?.trim() && before.at(-1)?.trim();
  if (!title || title.length > 200) return undefined;
  const level = line.startsWith("=") ? 1 : 2;
  return { level, text: `${"#".repeat(level)} ${title}` };
}

function groupParagraphs(text: string): string[] {
  const groups: string[] = [];
  for (const part of text.split(/\n[ \t]*\n/).flatMap((paragraph) => paragraph.trim().match(piece) ?? [])) {
    const last = groups.at(-1);
    if (last && last.length + part.length < passageLength) groups[groups.length - 1] = `${last}\n\n${part}`;
    else groups.push(part);
  }
  return groups;
}
