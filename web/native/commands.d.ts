// Every call between the page's scripts and the core. `npx tsc` checks the scripts against this file, and the build
// turns it into C++ declarations (web/tools/declare-commands.js), so the compiler checks web/native against it too.
//
// | Here                              | In C++                                                   |
// | `openLink(link: string): boolean` | `bool commands::open_link(std::string_view link)`        |
// | Int, number, boolean, string      | int, double, bool, std::string                           |
// | Bytes                             | the bytes of a std::string. It cannot be inside a record |
// | `T[]`, `Record<string, T>`        | std::vector, std::map                                    |
// | `T | null`, `name?: T`            | std::optional                                            |
// | an interface of this file         | a struct in the namespace `js`                           |
// | a union of strings of this file   | an enum class in the namespace `js`                      |
// | an object type of any other file  | Json, whose fields only TypeScript checks                |

type Int = number;
type Bytes = Uint8Array<ArrayBuffer>;

/** What the scripts ask of the core, as `core.call('name', ...)`. A refusal is thrown as an Error. */
interface Commands {
  // Frames: frames.cpp.

  /** Only the band that starts at `bandTop` is rendered. True if the input since the last frame was used. */
  frame(
    seconds: number,
    width: number,
    height: number,
    density: number,
    scroll: number,
    bandTop: number,
    bandHeight: number,
  ): boolean;
  /** Computes as a frame does, and draws nothing. */
  advance(seconds: number): void;
  setGraphics(available: boolean): void;
  /** Whether frames should go on without new input. */
  busy(): boolean;
  /** Goes up with every change that the page would show. */
  revision(): Int;
  scroll(): number;
  pageHeight(): number;
  /** An ImGuiMouseCursor. */
  cursor(): Int;
  /** The TrueType file. */
  font(bold: boolean): Bytes;
  setPreferences(system: Preferences): void;
  appearance(): Appearance;
  /** A message in the page's language. */
  text(key: string): string;

  // The pointer and the keyboard: input.cpp.

  pointerMove(x: number, y: number, touch: boolean): void;
  pointerLeave(): void;
  pointerButton(down: boolean): void;
  /** The browser has taken the press for a scroll or a pinch. */
  pointerCancel(): void;
  wheel(x: number, y: number): void;
  /** Whether a touch here drags something, and so must not scroll the page. */
  grabsTouch(x: number, y: number): boolean;
  grabsPinch(x: number, y: number): boolean;
  /** The point between two fingers has moved, and their distance has grown by `factor`. */
  pinch(fromX: number, fromY: number, toX: number, toY: number, factor: number): void;
  dragging(): boolean;
  typing(): boolean;
  setModifiers(control: boolean, shift: boolean): void;
  /** `index` is a position in web/keyboard.js's list. */
  pressKey(index: Int): void;
  focusEnter(backwards: boolean): void;
  focusLeave(): void;
  hasFocusRing(): boolean;

  // Scenes and their results: scenes.cpp. A scene crosses as the text of its JSON, or as a link.

  scene(): string;
  link(): string;
  linkOf(scene: string): string;
  /** The link that the open lab was started on. */
  startLink(): string;
  load(scene: string): void;
  /** False if it is refused. The page then says why. */
  openLink(link: string): boolean;
  openLab(lab: string): void;
  /** JSON of a list with an entry for each lab, to keep through a reload. */
  storedLabs(): string;
  restoreLab(entry: string): void;
  /** A link for each of the map's drawings, to keep through a reload. */
  storedMap(): string[];
  restoreMap(links: string[]): void;
  onMap(): boolean;
  openMap(): void;
  closeMap(): void;
  stopPresenting(): void;
  /** Its JSON, once it is computed. */
  trace(): string;
  /** Whether the trace is out of date. */
  computing(): boolean;
  /** Whether the computation waits for the models' Worker. */
  waitingForModel(): boolean;
  /** −1 unless the computation has taken long enough to show a bar. */
  percentDone(): Int;
  /** Why the scene could not be computed or drawn. Empty if it could. */
  failure(): string;
  /** Why the scene is shown without its results, as when its model is not on the device. Empty if it has them. */
  missingResults(): string;
  /** As window.dikkat.locate and window.dikkat.visible. */
  locate(path: string[]): Box;
  visible(path: string[]): Box | null;
  /** The paths that `path` may stand for, the most exact first. */
  meanings(path: string[]): string[][];
  sharingParts(): PartsOutline;
  /** What would not work in `shared`, which is the open scene with another view. */
  sharingCautions(shared: string): string[];
  /** Says so if whoever opens the scene must download a model. Else empty. */
  downloadCaution(): string;
  missingPacks(): string[];
  addPack(name: string, files: PackFile[]): void;
  reportPackFailure(detail: string): void;
  /** What `decodePicture` asked for, as PPM. */
  setDecodedPicture(id: string, bytes: Bytes): void;

  // The HTML view: text_view.cpp.

  outline(selected: CellAddress | null, corners: TableCorners): Outline;
  /** Edits under one gesture are one undo step. 0 ends it. */
  setGesture(gesture: Int): void;
  /** Each value is the text that was typed. */
  setParameter(name: string, typed: string): void;
  setParameters(typed: Record<string, string>): void;
  setCell(cell: CellAddress, typed: string): void;
  setView(name: string, typed: string): void;
  revertParameter(name: string): void;
  choosePreset(index: Int): void;
  pressButton(name: string): void;
  undo(): void;
  redo(): void;
  reset(): void;
  play(parameter: string): void;
  stopPlaying(): void;
  pauseComputing(paused: boolean): void;
  /** `lab` may also be "first-hour". */
  enterLab(lab: string, fromMenu: boolean): void;
  enterStep(lab: string, step: string): void;
  openDoor(): void;
  takeWayBack(): void;
  /** If the map has this part in a drawing that is not shown, shows that one and returns true. */
  revealOnMap(path: string[]): boolean;
  showDrawing(lab: string): void;
  nextWord(): void;
  anotherSentence(): void;

  // Lessons and a student's work: student.cpp. An exercise is named by its GuideStep::exercise.

  goToStep(number: Int): void;
  answer(typed: string): void;
  progress(): SolvedExercises;
  solvedCount(): Int;
  markSolved(exercise: string): void;
  /** The exercises that a graded page counts: those of its scene, or with an empty one every lab's. */
  startGrading(scene: string): string[];
  /** A course platform has named the student, and takes the marks. */
  joinCourse(): void;
  reportCourseFailure(code: string): void;
  /** Null unless a homework is open. */
  studentWork(): Work | null;
  setStudent(typed: string): void;
  restoreStudent(student: StoredStudent): void;
  restoreAttempt(attempt: StoredAttempt): void;
  forgetAttempt(exercise: string): void;
  /** One of the actions on a homework's first card. */
  runHomeworkAction(action: string): void;
  allowClosingHomework(): void;
  /** Whether the browser's storage has the work. */
  setWorkStored(stored: boolean): void;
  /** `time` is in ISO 8601. */
  handInFile(time: string): string;
  noteHandInSaved(): void;

  // The homework editor and marking: teacher.cpp.

  /** Throws if students could not open it. */
  checkScene(scene: string): void;
  describeLab(lab: string): LabDescription;
  /** The number in the HTML view's cell, or without one in the cell that is selected on the canvas. */
  pickedNumber(selected: CellAddress | null): PickedNumber | null;
  clearSelection(): void;
  packsOf(scene: string): string[];
  /** The lab and the parameters of what is on screen, which on the front page is its drawing. */
  shownScene(): string;
  /** The path for `locate` of the selected cell, or of a selected line or dot. Empty if nothing is selected. */
  pickedPlace(selected: CellAddress | null): string[];
  /** In the next three, `guide` is the JSON of a homework with one step. Null means that it must be called again. */
  reviewStep(guide: string): StepReview | null;
  trySeeds(guide: string): StepReview | null;
  /** The JSON of the step's solution, from the scene on screen. Throws if that does not solve it. */
  solutionOnScreen(guide: string): string;
  /** A text of a step, with its marks read. */
  previewText(text: string): TextPreview;
  /** The first hour, and then each lab. */
  lessons(): Choice[];
  /** The packs that the next three need. */
  teachingPacks(): string[];
  copyOfLesson(lesson: string): DraftSteps;
  teachingPlans(): TeachingPlans;
  readyHomework(id: string): DraftGuide;
  /** Replaces any marking that is under way. The next six work on this one. */
  beginMarking(homework: string): void;
  addHandIn(name: string, text: string): void;
  markingPacks(): string[];
  continueMarking(): MarkingProgress;
  /** `scores` are the teacher's, by the key of their answer. */
  marks(scores: Record<string, number>): Marks;
  marksCsv(semicolons: boolean): string;
  /** Puts the work of the first file back into the open homework. */
  resumeFromHandIn(): void;

  // Files in: importing.cpp.

  importOffer(): ImportOffer;
  /** Every place that the files fit. `starts` has the first bytes of each, one after another. */
  importRoutes(files: FileSummary[], starts: Bytes, pasted: boolean): ImportRoute[];
  openSceneFile(bytes: Bytes): void;
  /** Throws if a picture is too large to decode. */
  checkPicture(name: string, width: Int, height: Int): void;
  /** True if the parameter takes a picture, which the browser must decode first. */
  beginImport(request: ImportRequest): boolean;
  /** False once nothing more is needed. */
  feedImport(piece: Bytes): boolean;
  /** Edits the scene, and says what was taken. With `atSelection` a small table is written from the selected cell on. */
  finishImport(atSelection: boolean): string;
  /** Frees an import that was not finished. */
  cancelImport(): void;
  /** The files that the labs' parameters hold, for web/transfer/kept-files.js to keep through a reload. */
  importedFiles(): ImportedFile[];
  importedBytes(file: ImportedFile): Bytes;
  restoreImportedFile(file: ImportedFile, bytes: Bytes): void;
  reportFileNotKept(name: string): void;

  // Files out: exporting.cpp. `format` and `name` are as in core/exports/exports.hpp.

  exportOffer(): ExportOffer;
  exportText(format: string, name: string): string;
  /** 0 is the config of the tuned adapter, and 1 its weights. */
  adapterFile(index: Int): Bytes;
  /** The front page's picture as SVG, for tools/still.js. */
  exportFront(width: number, height: number): string;
  exportPreview(format: string, name: string): ExportPreview;
  /** A large table is written a piece at a time. The piece after the last is empty. */
  beginNumbers(format: string, name: string): void;
  nextNumbers(): string;
  numbersProgress(): number;
  endNumbers(): void;

  // Published models: model_commands.cpp.

  /** Whether a model that the scene needs is being downloaded. */
  downloading(): boolean;
  /** Whether details that are not part of the trace are still to come. */
  loadingDetails(): boolean;
  setModelState(state: ModelStoreState): void;
  /** `tensors` is empty until the request is done. */
  modelReply(reply: ModelResult, tensors: Bytes): void;
  /** The pixels of this request's picture. Empty if another request has replaced it. */
  askedPicture(key: string): Bytes;
  /** The name for the learner's own files, from that of their folder, and perhaps their sizes by their names. */
  nameForFiles(folder: string, sizes: Record<string, number>): string;
  /** The model that a typed name or a pasted address stands for. */
  modelNamedBy(text: string): string;
  wantedModel(model: string, use: Int): WantedModel;
  /** Shows a model in the lab that is for its use, on `text` unless that is empty. */
  openModel(model: string, use: Int, text: string): void;
  /** Whether the lab on screen is the one that `openModel` chooses for this use. */
  isLabFor(use: Int): boolean;
  problemText(problem: Problem): string;
  chooseModel(model: string): void;
  /** The lab that is on screen, and its model. */
  modelPlace(): string;
  /** Says on any page why the download has failed. */
  reportModelFailure(): void;
}

/** What the core asks of the scripts, as `host::name(...)`. web/main.js implements it. */
interface Host {
  /** Called in every pass while a field is being typed in. */
  editText(request: TextRequest): TextReply;
  /** Called during a frame, so the work itself waits until that is over. */
  runCommand(command: PageCommand, argument: string): void;
  /** The same for web/models. */
  runModelCommand(command: ModelCommand): void;
  /** A picture of a step, from its data: address. */
  decodePicture(id: string, address: string): void;
  /** The advance of a character in the system's font, at an em of `pixels`. */
  measureGlyph(character: Int, pixels: number, bold: boolean): number;
  /** One byte of coverage for each pixel of the box. */
  drawGlyph(character: Int, pixels: number, bold: boolean, box: GlyphBox): Bytes;
}

/** `import` takes a parameter's name, and `follow` an address. */
type PageCommand =
  | 'share'
  | 'export'
  | 'import'
  | 'homework'
  | 'teachers'
  | 'own-model'
  | 'text-view'
  | 'save-work'
  | 'save-adapter'
  | 'open-work'
  | 'follow'
  | 'present';

/** In CSS pixels. */
interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Choice {
  value: string;
  label: string;
}

interface TextRequest {
  /** Changes whenever another edit begins. */
  serial: Int;
  box: Box;
  text: string;
  label: string;
  multiline: boolean;
  numeric: boolean;
  invalid: boolean;
}

type TypingState = 'typing' | 'entered' | 'left' | 'cancelled';

interface TextReply {
  text: string;
  state: TypingState;
}

/** The character is drawn from (left, baseline). */
interface GlyphBox {
  width: Int;
  height: Int;
  left: Int;
  baseline: Int;
}

interface Preferences {
  dark: boolean;
  reducedMotion: boolean;
  /** Language tags, best first: "de-DE,tr". */
  language: string;
  framed: boolean;
}

interface Appearance {
  /** A tag for the `lang` attribute, such as "zh-Hans". */
  language: string;
  title: string;
  description: string;
  textView: boolean;
  presenting: boolean;
  dark: boolean;
  /** By the name of a CSS variable. */
  colors: Record<string, string>;
}

/** Its bytes are in memory from `Core.allocate`, which is never freed. */
interface PackFile {
  path: string;
  address: Int;
  size: Int;
}

interface SolvedExercises {
  solved: string[];
  /** All that the open scene's guide has, solved or not. */
  here: string[];
}

/** The browser's storage holds the JSON of this. */
interface StoredAttempt {
  id: string;
  answer: string;
  scene: string;
  reason: string;
  /** Release 1.1 stored neither of these. */
  asked?: string;
  solved?: boolean;
}

interface StoredStudent {
  name: string;
  formerNames: Record<string, string[]>;
}

interface Work {
  homework: string;
  student: StoredStudent;
  /** Those of the open homework. */
  attempts: StoredAttempt[];
  /** The ids of all the attempts that the core has, of any homework or student. */
  allAttempts: string[];
  /** What each exercise of the open homework is worth. One that is marked later counts as 0. */
  points: Record<string, number>;
  step: Int;
  /** No exercise can be tried again. */
  finished: boolean;
  /** The browser's storage has it. */
  stored: boolean;
  /** A hand-in file has it. */
  saved: boolean;
  inCourse: boolean;
}

interface LabDescription {
  name: string;
  parameters: Choice[];
}

interface PickedNumber {
  lab: string;
  reference: string;
  value: number;
  label: string;
}

interface MarkingProgress {
  share: number;
  done?: boolean;
  /** How many slow scenes are left, once all the others are marked. */
  slowLeft?: Int;
}

interface StepReview {
  cautions: string[];
  notes: string[];
}

/** As in core/workspace/marking/marking.hpp. */
interface AnswerToScore {
  key: string;
  row: Int;
  column: Int;
  question: string;
  rubric: string;
  answer: string;
  scene: string;
  points: number;
}

interface Marks {
  table: string[][];
  /** A row to go under the table. Empty if no answer was wrong. */
  mistakes: string[];
  toScore: AnswerToScore[];
  problems: string[];
  /** Of a CSV for the reader's spreadsheet. */
  separator: string;
}

interface ImportOffer {
  /** How many bytes `importRoutes` wants of each file. */
  startSize: Int;
  /** The open lab's parameters that a file can fill. */
  targets: Choice[];
  takesPicture: boolean;
}

interface FileSummary {
  name: string;
  size: number;
  startSize: Int;
}

interface ImportStep {
  /** Its position among the files. */
  file: Int;
  /** Empty for the open lab. If both are empty, the file is a scene. */
  lab: string;
  parameter: string;
}

interface ImportRoute {
  label: string;
  steps: ImportStep[];
}

interface ImportRequest {
  step: ImportStep;
  name: string;
  size: number;
  /** What the learner chose for encoding, header, total, decimal and words. An empty one is left to the reader. */
  options: Record<string, string>;
  /** Undoes the last import first, if nothing has been edited since. */
  replacesLast: boolean;
}

/** The tab's storage holds the JSON of this. */
interface ImportedFile {
  lab: string;
  parameter: string;
  name: string;
  /** Only its start was read. */
  cut: boolean;
  /** Changes whenever the parameter holds another file. */
  version: Int;
}

interface ExportedFigure {
  value: string;
  label: string;
  hasNumbers: boolean;
}

interface ExportOffer {
  /** The figure that the learner last looked at. */
  subject: string;
  figures: ExportedFigure[];
  pytorch: boolean;
  decimalComma: boolean;
  /** Whether the trace is out of date. */
  behind: boolean;
  /** Of the trace. */
  revision: Int;
}

interface ExportPreview {
  content: string;
  shortened: boolean;
}

/** The message refusal.<reason>. */
interface Problem {
  reason: string;
  facts: Record<string, string>;
}

interface ModelFailure {
  problem: Problem;
  models: string[];
  use: Int;
}

/** As StoreState in core/library/model_host.hpp. */
interface ModelStoreState {
  /** The models of which this device has the tokenizer, and those of which it has everything. */
  tokenizers: string[];
  whole: string[];
  kept: StoredSizes;
  stage: Int;
  source: string;
  bytes: number;
  resumable: number;
  done: number;
  stalled?: boolean;
  memory?: number;
  siteClosed?: boolean;
  /** Both are given once the quick model has been located. */
  quickSource?: string;
  quickBytes?: number;
  loading: string;
  arrivals: Int;
  failure?: ModelFailure;
}

interface ModelResult {
  /** The request's. */
  key: string;
  /** Given while the request is under way. */
  progress?: number;
  refusal?: Problem;
}
