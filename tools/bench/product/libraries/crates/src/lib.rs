//! The crates' side of ../peers.h, which defines the operations.

mod aws_lc;
mod gls254;
mod secp256k1;

use std::ffi::{c_char, c_void, CStr};

/// TASK_INPUTS of interleave.h. Inputs 2i and 2i + 1 exchange keys with each other.
const INPUTS: usize = 64;

/// One operation on an input, and whether its result was right.
type Call = Box<dyn FnMut(usize) -> bool>;

/// `struct task` of interleave.h.
#[repr(C)]
pub struct Task {
    call: Option<unsafe extern "C" fn(*mut c_void, usize) -> bool>,
    state: *mut c_void,
    calls: usize,
    ns: f64,
}

fn message(input: usize) -> [u8; 64] {
    [input as u8; 64]
}

fn for_each_input<T>(make: impl FnMut(usize) -> T) -> Vec<T> {
    (0..INPUTS).map(make).collect()
}

unsafe extern "C" fn run(state: *mut c_void, input: usize) -> bool {
    (*state.cast::<Call>())(input)
}

unsafe fn task(
    prepare: fn(&str, &str) -> Option<Call>,
    algorithm: *const c_char,
    operation: *const c_char,
) -> Task {
    let text = |pointer| CStr::from_ptr(pointer).to_string_lossy();
    let call = prepare(&text(algorithm), &text(operation));
    Task {
        call: call.is_some().then_some(run),
        state: call.map_or(std::ptr::null_mut(), |c| Box::into_raw(Box::new(c)).cast()),
        calls: 0,
        ns: 0.0,
    }
}

/// # Safety
/// Both arguments are C strings.
#[no_mangle]
pub unsafe extern "C" fn crrl_task(algorithm: *const c_char, operation: *const c_char) -> Task {
    task(gls254::prepare, algorithm, operation)
}

/// # Safety
/// Both arguments are C strings.
#[no_mangle]
pub unsafe extern "C" fn aws_lc_task(algorithm: *const c_char, operation: *const c_char) -> Task {
    task(aws_lc::prepare, algorithm, operation)
}

/// # Safety
/// Both arguments are C strings.
#[no_mangle]
pub unsafe extern "C" fn secp256k1_task(
    algorithm: *const c_char,
    operation: *const c_char,
) -> Task {
    task(secp256k1::prepare, algorithm, operation)
}
