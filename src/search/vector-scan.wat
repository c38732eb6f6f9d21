;; Dot products of int8 vectors. A vector's width is a multiple of 16 bytes, padded with zeros.
(module
  (memory (export "memory") 1)

  (func $dot (export "dot") (param $a i32) (param $b i32) (param $width i32) (result i32)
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

  ;; Writes to $out one i32 for each row from $row up to $end: its dot product with $query.
  (func (export "scan") (param $query i32) (param $row i32) (param $end i32) (param $width i32) (param $out i32)
    (loop $rows
      (if (i32.lt_u (local.get $row) (local.get $end))
        (then
          (i32.store (local.get $out) (call $dot (local.get $query) (local.get $row) (local.get $width)))
          (local.set $row (i32.add (local.get $row) (local.get $width)))
          (local.set $out (i32.add (local.get $out) (i32.const 4)))
          (br $rows))))))
