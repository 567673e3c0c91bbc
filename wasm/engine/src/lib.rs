//! The crate that wasm-pack builds for the engine. The bindings themselves are in `src/bindings`.
//!
//! Cargo skips link-time optimization for a crate that is both an `rlib` and a `cdylib`, hence a separate crate.

#[cfg(target_arch = "wasm32")]
extern crate csv_preflight;

/// Faster and smaller than the default allocator, which matters for small files and wide schemas.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
