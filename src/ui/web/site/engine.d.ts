// What wasm-bindgen makes of `worker.rs`, so that types can be checked without a build.

export default function load(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

export function answer(method: string, route: string, type: string, body: Uint8Array): Promise<{ status: number; body: string; free(): void }>;
