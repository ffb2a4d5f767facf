import type { PretrainedModelOptions } from '@huggingface/transformers';
import type { WorkerOptions } from 'tesseract.js';

/** A decoded picture: upright and opaque, with four bytes a pixel. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

/** What a browser and Node do differently. */
export interface Platform {
  /** `name` is a path under `models/`. */
  readModelFile(name: string): Promise<Uint8Array>;
  startTensorFlow(): Promise<void>;
  /** Where Transformers.js finds one of our ONNX models, and how it should run it. */
  prepareOnnx(
    name: 'bert' | 'vision' | 'sentence' | 'tasks' | 'multilingual',
  ): Promise<[folder: string, options: PretrainedModelOptions]>;
  /** The result is upright, on a plain background, and of `decodedSize`. */
  decodePicture(bytes: Uint8Array<ArrayBuffer>): Promise<Pixels>;
  ocrFiles(): Promise<Partial<WorkerOptions>>;
}
