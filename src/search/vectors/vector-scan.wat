(module
  (import "kernel" "memory" (memory 1))

  ;; The dot product of two int8 vectors. Their width is a multiple of 16 bytes, padded with zeros.
  (func (export "dot") (param $a i32) (param $b i32) (param $width i32) (result i32)
    (local $end i32) (local $x v128) (local $y v128) (local $sum v128)
    (local.set $end (i32.add (local.get $a) (local.get $width)))
    (loop $lanes
      (local.set $x (v128.load (local.get $a)))
      (local.set $y (v128.load (local.get $b)))
      (local.set $sum
        (i32x4.add
          (local.get $sum)
          (i32x4.add
            (i32x4.dot_i16x8_s
              (i16x8.extend_low_i8x16_s (local.get $x))
              (i16x8.extend_low_i8x16_s (local.get $y)))
            (i32x4.dot_i16x8_s
              (i16x8.extend_high_i8x16_s (local.get $x))
              (i16x8.extend_high_i8x16_s (local.get $y))))))
      (local.set $b (i32.add (local.get $b) (i32.const 16)))
      (br_if $lanes
        (i32.lt_u (local.tee $a (i32.add (local.get $a) (i32.const 16))) (local.get $end))))
    (i32.add
      (i32.add (i32x4.extract_lane 0 (local.get $sum)) (i32x4.extract_lane 1 (local.get $sum)))
      (i32.add (i32x4.extract_lane 2 (local.get $sum)) (i32x4.extract_lane 3 (local.get $sum)))))

  ;; Writes to $out one u16 for each sketch from $at up to $end. Sketches come in groups of 16, byte by byte. Each
  ;; half of a byte picks one of 16 values from a table of its own, and the tables lie from 0 up to $tables.
  (func (export "scan") (param $tables i32) (param $at i32) (param $end i32) (param $out i32)
    (local $table i32) (local $bytes v128) (local $picked v128) (local $even v128) (local $odd v128) (local $half v128)
    (local.set $half (i8x16.splat (i32.const 15)))
    (loop $groups
      (local.set $even (i32x4.splat (i32.const 0)))
      (local.set $odd (i32x4.splat (i32.const 0)))
      (local.set $table (i32.const 0))
      ;; Two bytes of each sketch a turn.
      (loop $columns
        (local.set $bytes (v128.load offset=0 (local.get $at)))
        (local.set $picked
          (i8x16.add
            (i8x16.swizzle (v128.load offset=0 (local.get $table)) (v128.and (local.get $bytes) (local.get $half)))
            (i8x16.swizzle
              (v128.load offset=16 (local.get $table))
              (v128.and (i16x8.shr_u (local.get $bytes) (i32.const 4)) (local.get $half)))))
        (local.set $even (i16x8.add (local.get $even) (local.get $picked)))
        (local.set $odd (i16x8.add (local.get $odd) (i16x8.shr_u (local.get $picked) (i32.const 8))))
        (local.set $bytes (v128.load offset=16 (local.get $at)))
        (local.set $picked
          (i8x16.add
            (i8x16.swizzle (v128.load offset=32 (local.get $table)) (v128.and (local.get $bytes) (local.get $half)))
            (i8x16.swizzle
              (v128.load offset=48 (local.get $table))
              (v128.and (i16x8.shr_u (local.get $bytes) (i32.const 4)) (local.get $half)))))
        (local.set $even (i16x8.add (local.get $even) (local.get $picked)))
        (local.set $odd (i16x8.add (local.get $odd) (i16x8.shr_u (local.get $picked) (i32.const 8))))
        (local.set $at (i32.add (local.get $at) (i32.const 32)))
        (br_if $columns
          (i32.lt_u (local.tee $table (i32.add (local.get $table) (i32.const 64))) (local.get $tables))))
      ;; Until here, each even sketch's sum has held 256 times that of its odd neighbour too.
      (local.set $even (i16x8.sub (local.get $even) (i16x8.shl (local.get $odd) (i32.const 8))))
      (v128.store (local.get $out)
        (i8x16.shuffle 0 1 16 17 2 3 18 19 4 5 20 21 6 7 22 23 (local.get $even) (local.get $odd)))
      (v128.store offset=16 (local.get $out)
        (i8x16.shuffle 8 9 24 25 10 11 26 27 12 13 28 29 14 15 30 31 (local.get $even) (local.get $odd)))
      (local.set $out (i32.add (local.get $out) (i32.const 32)))
      (br_if $groups (i32.lt_u (local.get $at) (local.get $end))))))
