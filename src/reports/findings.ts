import { type Box, radiusOf } from "../geometry/box.js";
import type { Vec3 } from "../geometry/vector.js";
import { type Checked, FINDINGS, type Finding, type Verdict } from "../inspection/check/check.js";
import type { Marker } from "../inspection/marker.js";
import type { Arrangement } from "../model/arrangement.js";
import type { Line } from "../output/cells.js";
import { coordinate, counted, grouped, rounded, tuple } from "../text/numbers.js";
import { printable } from "../text/text.js";

const nameOf = ({ kind, count }: Finding): string => {
  const [one, many] = FINDINGS[kind][1] as readonly [string, string?];
  return counted(count, one, many);
};

const whereIn = (box: Box, point: Vec3): string => tuple(point, (value) => coordinate(value, 100 * radiusOf(box)));

export const verdictOf = ({ printable, bed, findings }: Checked): Verdict => ({ printable, bed, findings });

export function findingMarkers({ findings, places }: Checked, { box }: Arrangement): Marker[] {
  return findings.flatMap(({ kind, severity }, i) =>
    places[i].map(({ detail, ...place }) => {
      const [, [name], meaning] = FINDINGS[kind];
      const where = whereIn(box, place.at);
      return {
        ...place,
        kind: severity,
        label: kind,
        text: `${severity}: ${name}${detail ? `, ${detail},` : ""} at ${where}; ${meaning}`,
      };
    }),
  );
}

function bedText({ bed }: Verdict): string[] {
  const turned = (turn: number | null): string =>
    turn === null ? "does not fit" : `fits the bed${turn ? `, turned by ${rounded(turn, 2)}°` : ""}`;
  return (
    bed?.plates?.map(({ plate, turn }) => `plate ${plate} ${turned(turn)}`) ?? (bed?.fits ? [turned(bed.turn)] : [])
  );
}

export const verdictText = (verdict: Verdict): string =>
  [
    verdict.printable ? "printable" : "not printable",
    ...(verdict.findings.length === 0 ? ["nothing found"] : []),
    ...bedText(verdict),
  ].join("; ");

export function findingLines(name: string, checked: Checked, { box }: Arrangement): Line[] {
  const { findings, places } = checked;
  return [
    [[`${printable(name)}: ${verdictText(checked)}`, "bold"]],
    ...findings.flatMap((finding, i): Line[] => {
      const { severity, kind, count, at } = finding;
      const where = at.slice(0, 2).map((point, j) => `${whereIn(box, point)} ${places[i][j].detail ?? ""}`.trim());
      return [
        [[severity.padEnd(7), severity === "error" ? "fault" : "faint"], `${nameOf(finding)}: ${FINDINGS[kind][2]}`],
        `       at ${where.join(", ")}${count > 2 ? ", …" : ""}`,
      ];
    }),
  ];
}

/** A row of a folder's table. */
export function findingRow(name: string, checked: Verdict): string[] {
  const list = (wanted: Finding["severity"]): string =>
    checked.findings
      .filter(({ severity }) => severity === wanted)
      .map(({ kind, count }) => `${kind} ${grouped(count)}`)
      .join(", ") || "-";
  const turn = checked.bed?.turn ? `, at ${rounded(checked.bed.turn, 2)}°` : "";
  return [printable(name), checked.printable ? `yes${turn}` : "NO", list("error"), list("note")];
}
