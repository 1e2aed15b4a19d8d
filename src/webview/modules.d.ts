declare module "*.css";

declare module "gifenc" {
  type Colors = number[][];
  export function quantize(rgba: Uint8ClampedArray, count: number): Colors;
  export function applyPalette(rgba: Uint8ClampedArray, palette: Colors): Uint8Array;
  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, options: { palette: Colors; delay: number }): void;
    finish(): void;
    bytes(): Uint8Array;
  };
}
