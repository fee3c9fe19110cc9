// The rows for the viewer's waits: a compressed scan, and a series.
import { copyFileSync, mkdirSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { folder, inViewer, ms, options, remembered } from "./harness.js";
import { inB, peak, row } from "./rows.js";

const FRAMES = 20;

// Nothing that durer depends on can write LAZ. The goals are for ten million points.
if (options.scan) {
  const name = basename(options.scan);
  const scan = remembered(() =>
    inViewer([options.scan], 0, (line) => ({
      sample: line.firstSampleMs,
      whole: line.firstPictureMs,
      peak: line.peakMegabytes(),
    })),
  );
  inB(`First picture, viewer, ${name}`, 2.5, async () => (await scan()).sample);
  inB(`All points, viewer, ${name}`, 12, async () => (await scan()).whole);
  peak(`viewer, ${name}`, 700, async () => (await scan()).peak);
}

if (options.frame)
  row(`A frame of a played series, ${basename(options.frame)}`, 1000 / 8, "ms", async () => {
    const series = join(folder, "series");
    mkdirSync(series);
    for (let frame = 0; frame < FRAMES; frame++)
      copyFileSync(options.frame, join(series, `frame_${frame}${extname(options.frame)}`));
    const rate = await inViewer([series], 500, (line) => line.playedFramesASecond());
    return { figure: `${ms(1000 / rate)}, ${rate} frames a second`, value: 1000 / rate };
  });
