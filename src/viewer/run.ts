// The viewer's edges: the clock, files and threads. Everything else in it is a function of the state.

import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { causeOf } from "../base/errors.js";
import { colouringIn } from "../drawing/fields/choose-colouring.js";
import { frameOf } from "../drawing/picture.js";
import { statOf } from "../formats/files/sources.js";
import { watchForChanges } from "../formats/files/watch.js";
import { writeNew } from "../formats/files/write.js";
import { withoutExtension } from "../formats/foreign.js";
import { loadMatrix } from "../projection/matrix-file.js";
import { headingOf, type View } from "../projection/view.js";
import { Session, type SessionOptions } from "../terminal/session.js";
import { compose } from "./compose.js";
import { Folders } from "./folders.js";
import { Follower } from "./follower.js";
import { glides } from "./gliding.js";
import { loadLessons, withLessons } from "./lessons.js";
import { isTyping } from "./panels/lists.js";
import { renderCommand } from "./panels/render-command.js";
import { likelyNext } from "./state/series.js";
import {
  areasOf,
  type Effect,
  initialState,
  shownSourceIn,
  sourceIn,
  type ViewerSetup,
  type ViewerState,
} from "./state/state.js";
import { type Action, update } from "./state/update.js";
import { Loader } from "./thread/loader.js";
import type { Loads } from "./thread/loads.js";
import type { Aiming } from "./thread/model-jobs.js";
import type { ModelThread } from "./thread/model-thread.js";
import { needsOf } from "./thread/needs.js";
import { currentMarker, fieldShown, markersIn } from "./tools/inspecting.js";

const SPIN_FRAME_MS = 1000 / 30;
/** How long a frame of a series is shown, at the least. */
const PLAYED_FRAME_MS = 100;
/** How often a long save says that it goes on. */
const SAVE_TICK_MS = 600;
/** How long quitting waits for a save. */
const LAST_WAIT_MS = 120;

export interface ViewerEnd {
  /** The models that were tried and could not be read. */
  faults: unknown[];
  /** What was saved, with the commands, which are easier to copy from the shell's screen. */
  saved: string[];
}

export async function runViewer(setup: ViewerSetup, loads: Loads, options: SessionOptions): Promise<ViewerEnd> {
  const { sources, matrixFile } = setup;
  const faults = new Map<string, unknown>();
  const saved: string[] = [];
  const saving = new Set<{ command: string; done: Promise<void> }>();
  let inspection: AbortController | undefined;
  let spinner: NodeJS.Timeout | undefined;
  let nextFrame: NodeJS.Timeout | undefined;

  /** A mark must wait for the step before it. A thread that is closed never answers, so each has a queue of its own. */
  const queues = new WeakMap<ModelThread, Promise<void>>();
  const inTurn = (ask: (thread: ModelThread, aiming: Aiming) => Promise<Action>): void => {
    const thread = loader.painter?.thread;
    const { cursor: pressed } = session.state;
    if (!thread || !pressed) return;
    const turn = async (): Promise<void> => {
      const { view, cursor, figure } = session.state;
      dispatch(
        await ask(thread, {
          view,
          held: figure?.held,
          frame: frameOf(areasOf(session.state).picture),
          cursor: cursor?.corner ? cursor : pressed,
        }),
      );
    };
    queues.set(thread, (queues.get(thread) ?? Promise.resolve()).then(turn));
  };
  const effects: Record<Effect, (state: ViewerState) => void> = {
    open: (state) => loader.open(sourceIn(state), state.figure !== null),
    arrange: () => void loader.select(),
    measure(state) {
      const { figure } = state;
      void loader.painter?.thread
        .run("facts", shownSourceIn(state).name)
        .then((facts) => session.state.figure?.copies === figure?.copies && dispatch({ facts }));
    },
    inspect({ view, inspecting, figure }) {
      inspection?.abort();
      const thread = loader.painter?.thread;
      if (!thread || !inspecting) return;
      inspection = new AbortController();
      const { signal } = inspection;
      thread
        .run(
          "review",
          {
            question: inspecting,
            options: { ...setup.printer, up: view.up, field: figure ? fieldShown(figure, view) : undefined },
          },
          signal,
        )
        .then(
          (findings) => signal.aborted || dispatch({ findings }),
          (error) => signal.aborted || dispatch({ notice: [causeOf(error)] }),
        );
    },
    visit(state) {
      const marker = currentMarker(state);
      const frame = frameOf(areasOf(state).picture);
      if (!marker) return;
      void loader.painter?.thread.run("visit", { view: state.view, held: state.figure?.held, frame, marker }).then(
        (view) => currentMarker(session.state)?.text === marker.text && dispatch({ visited: view }),
        // The user's own matrix may give no picture.
        (error) => dispatch({ notice: [causeOf(error)] }),
      );
    },
    mark: () => inTurn(async (thread, aiming) => ({ marked: await thread.run("aim", aiming) })),
    next: () => inTurn(async (thread, aiming) => ({ stepped: await thread.run("step", { ...aiming, step: 1 }) })),
    previous: () => inTurn(async (thread, aiming) => ({ stepped: await thread.run("step", { ...aiming, step: -1 }) })),
    teach: (state) => void loadLessons(state).then((lessons) => dispatch({ lessons })),
    scaleWarp({ sources: frames, selection, isTogether }) {
      const { warp } = selection;
      if (warp === null || isTogether) return;
      void setup
        .warpScaleOf?.(frames, selection)
        .then((scale) => scale !== null && dispatch({ warpScale: [warp, scale] }));
    },
    spin({ spinning }) {
      clearInterval(spinner);
      if (spinning) spinner = startSpinning(dispatch);
    },
    save(state) {
      const { against, statingWords } = setup;
      const source = against && state.version === "old" ? against.source : shownSourceIn(state);
      const command = renderCommand(source, state.selection, withHeldScale(state), areasOf(state).picture, {
        statingWords,
        against: state.version === "both" ? against : undefined,
      });
      const started = performance.now();
      const tick = (): void =>
        dispatch({ notice: [`Saving, ${Math.round((performance.now() - started) / 1000)} s so far.`] });
      const ticker = setInterval(tick, SAVE_TICK_MS).unref();
      const unfinished = { command, done: Promise.resolve() };
      saving.add(unfinished);
      unfinished.done = save(state, loader)
        .then(
          (path) => {
            // No option can give the camera that the frames of a series share.
            const fitting = state.figure?.held ? ", but fitted to this frame alone" : "";
            saved.push(`Saved ${path}. The same view${fitting}:`, command);
            return saved.slice(-2);
          },
          (error) => [`Not saved: ${causeOf(error)}`],
        )
        .then((notice) => {
          clearInterval(ticker);
          saving.delete(unfinished);
          dispatch({ notice });
        });
    },
  };
  let due: Effect[] = [];
  const step = (state: ViewerState, action: Action): ViewerState => {
    const [next, asked] = update(state, action);
    due = asked;
    return next;
  };
  const dispatch = (action: Action): void => session.change((state) => step(state, action));
  const loader: Loader = new Loader(
    dispatch,
    () => session.redraw(),
    () => needsOf(session.state),
    loads,
  );
  const session: Session<ViewerState> = new Session<ViewerState>(
    withLessons({
      start: (size) => initialState(setup, size),
      update: step,
      view: (state, display, glide) =>
        loader.painter?.frame((helpers) => compose(state, display, glide, helpers)) ?? compose(state, display, glide),
      glides,
      isTyping,
      moves: (before, after) =>
        before.view !== after.view || before.figure !== after.figure || before.preview !== after.preview,
    }),
    options,
  );

  const follower = setup.isFollowing ? new Follower() : undefined;
  let hasOpened = !follower;
  const follow = (): void => {
    const { loading, fault } = session.state;
    const frame = (!loading || !hasOpened) && follower?.next(fault !== null);
    const wasWaiting = !hasOpened;
    hasOpened = true;
    if (frame) dispatch({ follow: frame });
    else if (wasWaiting) dispatch({ failed: sources[0].fault ?? "There is no whole model yet." });
  };
  const onLook: ConstructorParameters<typeof Folders>[2] = (found, stamps) => {
    follower?.hear(found, stamps);
    follow();
  };
  const folders = setup.listing && new Folders(setup.listing, dispatch, follower && onLook);
  session.onChange = (state) => {
    loader.painter?.keepWaiting();
    if (state.review !== "asked") inspection?.abort();
    for (const effect of due.splice(0)) effects[effect](state);
    if (state.overlay?.kind === "files") folders?.fillInSizes(state, setup.sizesOf);
    if (!state.isPlaying || state.loading) nextFrame = void clearTimeout(nextFrame);
    else nextFrame ??= setTimeout(() => dispatch({ played: true }), PLAYED_FRAME_MS);
    const next = likelyNext(state);
    if (!next) loads.dropAhead();
    else if (!state.loading) loads.readAhead(next, needsOf(state), "frame");
    const { path } = sourceIn(state);
    if (state.figure) faults.delete(path);
    else if (state.fault && !state.isFollowing) {
      faults.set(path, loader.failure);
      if (sources.length === 1) session.change((last) => ({ ...last, done: true }));
    }
    if (follower && hasOpened && !state.loading) queueMicrotask(follow);
  };
  if (matrixFile && statOf(matrixFile.path)?.isFile()) {
    watchForChanges(matrixFile.path, () => {
      loadMatrix(matrixFile).then(
        (matrix) => dispatch({ matrix }),
        (error) => dispatch({ matrixFailed: causeOf(error) }),
      );
    });
  }
  if (!follower) loader.open(sourceIn(session.state));

  try {
    await session.finished;
    await Promise.race([Promise.all([...saving].map(({ done }) => done)), sleep(LAST_WAIT_MS, null, { ref: false })]);
    for (const { command } of saving)
      saved.push("Not saved, as it was unfinished. This makes it:", `${command} -o view.svg`);
  } finally {
    clearInterval(spinner);
    clearTimeout(nextFrame);
    loader.close();
    loads.dropAhead();
  }
  return { faults: [...faults.values()], saved };
}

/** Turns the model by the clock, so that the speed is the same however many frames the line drops. */
function startSpinning(dispatch: (action: Action) => void): NodeJS.Timeout {
  let last = performance.now();
  return setInterval(() => {
    const now = performance.now();
    dispatch({ spunFor: (now - last) / 1000 });
    last = now;
  }, SPIN_FRAME_MS);
}

/** The view with the scale of a series written out, so that a command can give the same colours. */
function withHeldScale({ figure, view }: ViewerState): View {
  const colouring = figure?.held && colouringIn(figure, view);
  const range = colouring?.by === "field" && "range" in colouring.scale ? colouring.scale.range : null;
  return range && range[0] < range[1] ? { ...view, range } : view;
}

async function save(state: ViewerState, { painter }: Loader): Promise<string> {
  const source = shownSourceIn(state);
  const size = areasOf(state).picture;
  const job = painter?.thread.run("svg", {
    view: state.view,
    held: state.figure?.held,
    markers: markersIn(state),
    size,
    title: headingOf(source.name, state.view),
  });
  const svg = job && (await painter?.thread.keepFor(job));
  const stem = source.kind === "stdin" || source.members ? "model" : withoutExtension(basename(source.path));
  return writeNew(stem.replace(/^[-.]+|[\p{Cc}\p{Cs}]/gu, "") || "model", ".svg", svg ?? "");
}
