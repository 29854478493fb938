import { bytesOf } from "./messages";

const sampleRate = 24_000;

/** Seconds by which a frame's sound is scheduled ahead, against the jitter of the network. */
const lead = { least: 0.005, usual: 0.035, mostInSilence: 0.06, most: 1 };

/**
 * Plays frames and their sound by one clock. Each frame is given a time on the sound card's clock as it comes, so
 * lips and voice cannot drift apart, however the server's clock runs.
 */
export class Playback<Frame> {
  readonly #audio = new AudioContext({ sampleRate, latencyHint: "interactive" });
  #waiting: { at: number; frame: Frame }[] = [];
  /** From the stage's time to this clock's. */
  #offset?: number;

  constructor(onChange: () => void) {
    this.#audio.onstatechange = () => {
      this.restart();
      onChange();
    };
  }

  /** A browser plays no sound until the user has done something in the page. */
  get isMuted(): boolean {
    return this.#audio.state !== "running";
  }

  unmute(): void {
    void this.#audio.resume();
  }

  restart(): void {
    this.#offset = undefined;
    this.#waiting = [];
  }

  /** `sound` leads up to `time` from the frame before, which was `length` seconds earlier. */
  add(frame: Frame, time: number, length: number, sound?: string): void {
    const now = this.#now();
    const ahead = time - length + (this.#offset ?? -Infinity) - now;
    // The clocks are brought together in silence, where nobody hears it.
    if (this.#offset === undefined || ahead < lead.least || ahead > (sound ? lead.most : lead.mostInSilence))
      this.#offset = now + lead.usual + length - time;
    const at = time + this.#offset;
    // A hidden page takes no frames, and one that was put off must not hold up those after it.
    this.#waiting = this.#waiting.filter((each) => each.at > now - lead.most);
    for (const each of this.#waiting) each.at = Math.min(each.at, at);
    this.#waiting.push({ at, frame });
    if (sound && !this.isMuted) this.#play(sound, at - length);
  }

  /** The latest frame that has become due since the last call. */
  take(): Frame | undefined {
    const heard = this.#now() - (this.isMuted ? 0 : this.#audio.outputLatency || 0);
    const due = this.#waiting.findLastIndex((each) => each.at <= heard);
    return this.#waiting.splice(0, due + 1).at(-1)?.frame;
  }

  #now(): number {
    return this.isMuted ? performance.now() / 1000 : this.#audio.currentTime;
  }

  #play(sound: string, start: number): void {
    const samples = Float32Array.from(new Int16Array(bytesOf(sound).buffer), (sample) => sample / 32_768);
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(this.#audio, { buffer });
    source.connect(this.#audio.destination);
    source.start(Math.round(start * sampleRate) / sampleRate);
  }
}
