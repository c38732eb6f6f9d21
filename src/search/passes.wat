;; A query's passes over every file, chunk or posting. `Passes` in scratch.ts says what each does. An array is given
;; by its address, and $count is a number of items. Those that take four items at a time may read a few zeros more.
(module
  ;; Only a shared memory can grow while JavaScript holds views of it.
  (memory (export "memory") 1 32768 shared)

  (func (export "fill") (param $at i32) (param $byte i32) (param $count i32)
    (memory.fill (local.get $at) (local.get $byte) (local.get $count)))

  (func (export "keepPresent") (param $postings i32) (param $count i32) (param $present i32) (result i32)
    (local $at i32) (local $end i32) (local $out i32) (local $posting i32)
    (local.set $at (local.tee $out (local.get $postings)))
    (local.set $end (i32.add (local.get $at) (i32.shl (local.get $count) (i32.const 2))))
    (block $done (loop $next
      (br_if $done (i32.ge_u (local.get $at) (local.get $end)))
      (i32.store (local.get $out) (local.tee $posting (i32.load (local.get $at))))
      (local.set $out
        (i32.add
          (local.get $out)
          (i32.shl
            (i32.load8_u (i32.add (local.get $present) (i32.shr_u (local.get $posting) (i32.const 5))))
            (i32.const 2))))
      (local.set $at (i32.add (local.get $at) (i32.const 4)))
      (br $next)))
    (i32.shr_u (i32.sub (local.get $out) (local.get $postings)) (i32.const 2)))

  ;; The score is `saturate` of bm25.ts, in the same steps. The shifts are those of `chunkIn` and `lengthIn`.
  (func (export "addKeyword")
    (param $postings i32) (param $count i32) (param $shapes i32) (param $fileOf i32)
    (param $words i32) (param $bestInFile i32) (param $sumInFile i32) (param $coverage i32) (param $identifiers i32)
    (param $occurrences i32) (param $k1 f64) (param $b f64) (param $perTerm f64)
    (param $worth f64) (param $asIdentifier f64)
    (local $end i32) (local $posting i32) (local $chunk i32) (local $file i32) (local $lastFile i32) (local $at i32)
    (local $times f64) (local $score f64) (local $sum f32) (local $flat f64)
    (local.set $end (i32.add (local.get $postings) (i32.shl (local.get $count) (i32.const 2))))
    (local.set $lastFile (i32.const -1))
    (local.set $flat (f64.sub (f64.const 1) (local.get $b)))
    (block $done (loop $next
      (br_if $done (i32.ge_u (local.get $postings) (local.get $end)))
      (local.set $posting (i32.load (local.get $postings)))
      ;; $chunk and $file are offsets into arrays of four bytes an item.
      (local.set $chunk (i32.shl (i32.shr_u (local.get $posting) (i32.const 5)) (i32.const 2)))
      (local.set $file (i32.shl (i32.load (i32.add (local.get $fileOf) (local.get $chunk))) (i32.const 2)))
      (local.set $times
        (f64.load
          (i32.add (local.get $occurrences) (i32.shl (i32.and (local.get $posting) (i32.const 31)) (i32.const 3)))))
      (local.set $score
        (f64.mul
          (local.get $worth)
          (f64.div
            (local.get $times)
            (f64.add
              (local.get $times)
              (f64.mul
                (local.get $k1)
                (f64.add
                  (local.get $flat)
                  (f64.mul
                    (local.get $b)
                    (f64.mul
                      (f64.convert_i32_s
                        (i32.shr_u (i32.load (i32.add (local.get $shapes) (local.get $chunk))) (i32.const 14)))
                      (local.get $perTerm)))))))))
      (f32.store
        (local.tee $at (i32.add (local.get $words) (local.get $chunk)))
        (local.tee $sum (f32.demote_f64 (f64.add (f64.promote_f32 (f32.load (local.get $at))) (local.get $score)))))
      (v128.store32_lane 0
        (local.tee $at (i32.add (local.get $bestInFile) (local.get $file)))
        (f32x4.pmax (v128.load32_zero (local.get $at)) (f32x4.splat (local.get $sum))))
      (f32.store
        (local.tee $at (i32.add (local.get $sumInFile) (local.get $file)))
        (f32.add (f32.load (local.get $at)) (f32.demote_f64 (local.get $score))))
      (if (i32.ne (local.get $file) (local.get $lastFile))
        (then
          (local.set $lastFile (local.get $file))
          (f32.store
            (local.tee $at (i32.add (local.get $coverage) (local.get $file)))
            (f32.demote_f64 (f64.add (f64.promote_f32 (f32.load (local.get $at))) (local.get $worth))))
          (f32.store
            (local.tee $at (i32.add (local.get $identifiers) (local.get $file)))
            (f32.demote_f64 (f64.add (f64.promote_f32 (f32.load (local.get $at))) (local.get $asIdentifier))))))
      (local.set $postings (i32.add (local.get $postings) (i32.const 4)))
      (br $next))))

  (func (export "estimateFiles")
    (param $estimates i32) (param $count i32) (param $wanted i32) (param $ends i32) (param $rows i32) (param $sums i32)
    (param $offset f64) (param $scale f64) (param $margin f64)
    (local $file i32) (local $at i32) (local $end i32) (local $best i32) (local $sum i32) (local $estimate f64)
    (local.set $at (local.get $rows))
    (block $done (loop $files
      (br_if $done (i32.ge_u (local.get $file) (local.get $count)))
      (local.set $end (i32.add (local.get $rows) (i32.shl (i32.load (local.get $ends)) (i32.const 2))))
      (local.set $best (i32.const 0))
      (if (i32.load8_u (i32.add (local.get $wanted) (local.get $file)))
        (then
          (loop $chunks
            (local.set $sum
              (i32.load16_u offset=2 (i32.add (local.get $sums) (i32.shl (i32.load (local.get $at)) (i32.const 1)))))
            (local.set $best (select (local.get $sum) (local.get $best) (i32.gt_u (local.get $sum) (local.get $best))))
            (br_if $chunks (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 4))) (local.get $end))))))
      (local.set $estimate
        (f64.add
          (f64.mul (f64.sub (f64.convert_i32_s (local.get $best)) (local.get $offset)) (local.get $scale))
          (local.get $margin)))
      (if (i32.and (i32.ne (local.get $best) (i32.const 0)) (f64.gt (local.get $estimate) (f64.const 0)))
        (then (f32.store (local.get $estimates) (f32.demote_f64 (local.get $estimate)))))
      (local.set $at (local.get $end))
      (local.set $ends (i32.add (local.get $ends) (i32.const 4)))
      (local.set $estimates (i32.add (local.get $estimates) (i32.const 4)))
      (local.set $file (i32.add (local.get $file) (i32.const 1)))
      (br $files))))

  (func (export "pick") (param $out i32) (param $count i32) (param $table i32) (param $places i32)
    (local $end i32)
    (local.set $end (i32.add (local.get $out) (i32.shl (local.get $count) (i32.const 2))))
    (block $done (loop $next
      (br_if $done (i32.ge_u (local.get $out) (local.get $end)))
      (i32.store
        (local.get $out)
        (i32.load (i32.add (local.get $table) (i32.shl (i32.load (local.get $places)) (i32.const 2)))))
      (local.set $places (i32.add (local.get $places) (i32.const 4)))
      (local.set $out (i32.add (local.get $out) (i32.const 4)))
      (br $next))))

  (func (export "multiplyByPicked") (param $values i32) (param $count i32) (param $table i32) (param $places i32)
    (local $end i32)
    (local.set $end (i32.add (local.get $values) (i32.shl (local.get $count) (i32.const 2))))
    (block $done (loop $next
      (br_if $done (i32.ge_u (local.get $values) (local.get $end)))
      (f32.store
        (local.get $values)
        (f32.mul
          (f32.load (local.get $values))
          (f32.load (i32.add (local.get $table) (i32.shl (i32.load (local.get $places)) (i32.const 2))))))
      (local.set $places (i32.add (local.get $places) (i32.const 4)))
      (local.set $values (i32.add (local.get $values) (i32.const 4)))
      (br $next))))

  (func (export "addScaled") (param $sums i32) (param $count i32) (param $values i32) (param $scale f32)
    (local $end i32) (local $scales v128)
    (local.set $scales (f32x4.splat (local.get $scale)))
    (local.set $end (i32.add (local.get $sums) (i32.shl (local.get $count) (i32.const 2))))
    (block $done (loop $next
      (br_if $done (i32.ge_u (local.get $sums) (local.get $end)))
      (v128.store
        (local.get $sums)
        (f32x4.add (v128.load (local.get $sums)) (f32x4.mul (v128.load (local.get $values)) (local.get $scales))))
      (local.set $values (i32.add (local.get $values) (i32.const 16)))
      (local.set $sums (i32.add (local.get $sums) (i32.const 16)))
      (br $next))))

  (func (export "boundSpread") (param $sums i32) (param $count i32) (param $best i32) (param $most f32) (param $share f32)
    (local $end i32) (local $bests v128)
    (local.set $end (i32.add (local.get $sums) (i32.shl (local.get $count) (i32.const 2))))
    (block $done (loop $next
      (br_if $done (i32.ge_u (local.get $sums) (local.get $end)))
      (local.set $bests (v128.load (local.get $best)))
      (v128.store
        (local.get $sums)
        (f32x4.pmin
          (f32x4.mul (local.get $bests) (f32x4.splat (local.get $most)))
          (f32x4.mul (f32x4.add (local.get $bests) (v128.load (local.get $sums))) (f32x4.splat (local.get $share)))))
      (local.set $best (i32.add (local.get $best) (i32.const 16)))
      (local.set $sums (i32.add (local.get $sums) (i32.const 16)))
      (br $next))))

  (func (export "largest") (param $values i32) (param $count i32) (param $admitted i32) (result f32)
    (local $end i32) (local $best v128)
    (local.set $end (i32.add (local.get $admitted) (local.get $count)))
    (block $done (loop $next
      (br_if $done (i32.ge_u (local.get $admitted) (local.get $end)))
      (local.set $best
        (f32x4.pmax
          (local.get $best)
          (v128.and
            (v128.load (local.get $values))
            (i32x4.neg (i32x4.extend_low_i16x8_u (v128.load8x8_u (local.get $admitted)))))))
      (local.set $values (i32.add (local.get $values) (i32.const 16)))
      (local.set $admitted (i32.add (local.get $admitted) (i32.const 4)))
      (br $next)))
    (f32.max
      (f32.max (f32x4.extract_lane 0 (local.get $best)) (f32x4.extract_lane 1 (local.get $best)))
      (f32.max (f32x4.extract_lane 2 (local.get $best)) (f32x4.extract_lane 3 (local.get $best)))))

  (func (export "findAtLeast")
    (param $places i32) (param $values i32) (param $count i32) (param $admitted i32) (param $lowest f32) (result i32)
    (local $place i32) (local $out i32) (local $found i32) (local $lowests v128)
    (local.set $lowests (f32x4.splat (local.get $lowest)))
    (local.set $out (local.get $places))
    (block $done (loop $next
      (br_if $done (i32.ge_u (local.get $place) (local.get $count)))
      (local.set $found
        (i32x4.bitmask
          (v128.and
            (f32x4.ge (v128.load (local.get $values)) (local.get $lowests))
            (i32x4.neg
              (i32x4.extend_low_i16x8_u (v128.load8x8_u (i32.add (local.get $admitted) (local.get $place))))))))
      (if (local.get $found)
        (then
          (loop $lanes
            (i32.store (local.get $out) (i32.add (local.get $place) (i32.ctz (local.get $found))))
            (local.set $out (i32.add (local.get $out) (i32.const 4)))
            (br_if $lanes (local.tee $found (i32.and (local.get $found) (i32.sub (local.get $found) (i32.const 1))))))))
      (local.set $values (i32.add (local.get $values) (i32.const 16)))
      (local.set $place (i32.add (local.get $place) (i32.const 4)))
      (br $next)))
    (i32.shr_u (i32.sub (local.get $out) (local.get $places)) (i32.const 2)))

  (func (export "countAbove") (param $values i32) (param $count i32) (param $value f32) (result i32)
    (local $end i32) (local $limits v128) (local $counts v128)
    (local.set $limits (f32x4.splat (local.get $value)))
    (local.set $end (i32.add (local.get $values) (i32.shl (local.get $count) (i32.const 2))))
    (block $done (loop $next
      (br_if $done (i32.ge_u (local.get $values) (local.get $end)))
      (local.set $counts (i32x4.sub (local.get $counts) (f32x4.gt (v128.load (local.get $values)) (local.get $limits))))
      (local.set $values (i32.add (local.get $values) (i32.const 16)))
      (br $next)))
    (i32.add
      (i32.add (i32x4.extract_lane 0 (local.get $counts)) (i32x4.extract_lane 1 (local.get $counts)))
      (i32.add (i32x4.extract_lane 2 (local.get $counts)) (i32x4.extract_lane 3 (local.get $counts))))))
