// Made-up pages, which the browser prints and photographs.

import type { Reader } from "./reader";

/** For the C64. */
export const LISTING = [
  "100 REM ADDING MACHINE",
  "110 POKE 53280,0:POKE 53281,0",
  '120 PRINT "THE ADDING MACHINE"',
  "130 T=0:N=0",
  "140 READ A:IF A<0 THEN 170",
  "150 T=T+A:N=N+1",
  "160 GOTO 140",
  '170 PRINT "NUMBERS";N',
  '180 PRINT "TOTAL";T',
  '190 GET K$:IF K$="" THEN 190',
  "200 END",
  ...Array.from(
    { length: 24 },
    (_, row) => `${300 + 10 * row} DATA ${[1, 2, 3, 4, 5].map((by) => (row + 3) * by * 7)}`,
  ),
  "900 DATA -1",
];

/** A phone's 12 million pixels of a page, a little askew and unevenly lit. */
export async function photograph(reader: Reader, rows: string[]): Promise<Buffer> {
  const base64 = await reader.page.evaluate((rows) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 3000, height: 4000 });
    const paper = canvas.getContext("2d");
    if (!paper) throw new Error("no canvas");
    const light = paper.createLinearGradient(0, 0, 3000, 4000);
    light.addColorStop(0, "#f2ecdc");
    light.addColorStop(1, "#a9a291");
    paper.fillStyle = light;
    paper.fillRect(0, 0, 3000, 4000);
    paper.rotate(0.02);
    Object.assign(paper, { fillStyle: "#2a2622", font: '72px "DejaVu Sans Mono", monospace' });
    for (const [index, row] of rows.entries()) paper.fillText(row, 400, 300 + 92 * index);
    return canvas.toDataURL("image/jpeg", 0.85).split(",")[1] ?? "";
  }, rows);
  return Buffer.from(base64, "base64");
}

/** A PDF of so many pages, each with these rows as text. */
export async function print(reader: Reader, pages: string[][]): Promise<Buffer> {
  const printer = await reader.page.context().newPage();
  await printer.evaluate((pages) => {
    for (const rows of pages) {
      const sheet = document.body.appendChild(document.createElement("pre"));
      [sheet.textContent, sheet.style.breakAfter] = [rows.join("\n"), "page"];
    }
  }, pages);
  const pdf = await printer.pdf();
  await printer.close();
  return pdf;
}
