"""Make the guest hash strings as the Linux worker does, so that a set has the same order in both.

The guest's Python has another hash function and a random seed, and componentize-py has no option
for either. But it links in any extension module that it finds, and runs that module's
`_initialize` before Python starts. This one sets PYTHONHASHSEED=0 and puts in SipHash-1-3.
"""

FILE_NAME = "_hashing.cpython-314-wasm32-wasi.so"


def _mix(into: int, other: int, turn: int) -> str:
    return f"""
    (local.set $v{into} (i64.add (local.get $v{into}) (local.get $v{other})))
    (local.set $v{other}
      (i64.xor (i64.rotl (local.get $v{other}) (i64.const {turn})) (local.get $v{into})))"""


def _swap_halves(word: int) -> str:
    return f"(local.set $v{word} (i64.rotl (local.get $v{word}) (i64.const 32)))"


_ROUND = _mix(0, 1, 13) + _swap_halves(0) + _mix(2, 3, 16)
_ROUND += _mix(2, 1, 17) + _swap_halves(2) + _mix(0, 3, 21)
_TAKE_WORD = f"""
    (local.set $v3 (i64.xor (local.get $v3) (local.get $word)))
    {_ROUND}
    (local.set $v0 (i64.xor (local.get $v0) (local.get $word)))"""

TEXT = rf"""(module
  (@dylink.0 (mem-info (memory 32 0) (table 1 0)) (needed "libc.so" "libpython3.14.so"))
  (import "env" "memory" (memory 1))
  (import "env" "__indirect_function_table" (table 1 funcref))
  (import "env" "__memory_base" (global $name i32))
  (import "env" "__table_base" (global $function i32))
  (import "env" "setenv" (func $setenv (param i32 i32 i32) (result i32)))
  (import "env" "PyHash_GetFuncDef" (func $hash_definition (result i32)))
  (data (global.get $name) "PYTHONHASHSEED\00" "0\00")
  (elem (global.get $function) $siphash)

  (func (export "_initialize")
    (drop (call $setenv
      (global.get $name) (i32.add (global.get $name) (i32.const 15)) (i32.const 1)))
    (i32.store (call $hash_definition) (global.get $function)))

  (func $siphash (param $at i32) (param $left i32) (result i32)
    (local $v0 i64) (local $v1 i64) (local $v2 i64) (local $v3 i64)
    (local $word i64) (local $length i64)
    (local.set $v0 (i64.const 0x736f6d6570736575))
    (local.set $v1 (i64.const 0x646f72616e646f6d))
    (local.set $v2 (i64.const 0x6c7967656e657261))
    (local.set $v3 (i64.const 0x7465646279746573))
    (local.set $length (i64.extend_i32_u (local.get $left)))
    (loop $whole_words (if (i32.ge_u (local.get $left) (i32.const 8)) (then
      (local.set $word (i64.load (local.get $at)))
      {_TAKE_WORD}
      (local.set $at (i32.add (local.get $at) (i32.const 8)))
      (local.set $left (i32.sub (local.get $left) (i32.const 8)))
      (br $whole_words))))
    (local.set $word (i64.const 0))
    (loop $last_bytes (if (local.get $left) (then
      (local.set $left (i32.sub (local.get $left) (i32.const 1)))
      (local.set $word (i64.or
        (i64.shl (local.get $word) (i64.const 8))
        (i64.load8_u (i32.add (local.get $at) (local.get $left)))))
      (br $last_bytes))))
    (local.set $word (i64.or (local.get $word) (i64.shl (local.get $length) (i64.const 56))))
    {_TAKE_WORD}
    (local.set $v2 (i64.xor (local.get $v2) (i64.const 0xff)))
    {_ROUND * 3}
    (i32.wrap_i64 (i64.xor
      (i64.xor (local.get $v0) (local.get $v1)) (i64.xor (local.get $v2) (local.get $v3))))))
"""
