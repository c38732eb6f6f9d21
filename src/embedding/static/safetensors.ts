// The format: an 8-byte length, a JSON header of that length, then each tensor's little-endian bytes.

export type Numbers = Int8Array | Uint8Array | Int32Array | Float32Array | Float64Array;

export interface Tensor {
  shape: number[];
  data: Numbers;
}

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

const LENGTH_BYTES = 8;

/** Reads a safetensors file. Tensors of single bytes are views of `file`, not copies. */
export function readTensors(file: Buffer): Map<string, Tensor> {
  const start = file.length < LENGTH_BYTES ? Infinity : LENGTH_BYTES + Number(file.readBigUInt64LE());
  if (start > file.length) throw new Error('its weights are not a safetensors file');
  const header = JSON.parse(file.toString('utf8', LENGTH_BYTES, start)) as Record<string, Entry>;
  const tensors = new Map<string, Tensor>();
  for (const [name, entry] of Object.entries(header)) {
    if (name === '__metadata__') continue;
    const [from, to] = entry.data_offsets;
    if (start + to > file.length) throw new Error('its weights are cut short');
    tensors.set(name, {
      shape: entry.shape,
      data: decode(entry.dtype, file.subarray(start + from, start + to)),
    });
  }
  return tensors;
}

export function writeTensors(tensors: Record<string, Tensor & { dtype: 'I8' | 'U8' | 'F32' }>): Buffer {
  const header: Record<string, Entry> = {};
  const bodies: Uint8Array[] = [];
  let offset = 0;
  for (const [name, { dtype, shape, data }] of Object.entries(tensors)) {
    header[name] = { dtype, shape, data_offsets: [offset, offset + data.byteLength] };
    bodies.push(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    offset += data.byteLength;
  }
  const json = Buffer.from(JSON.stringify(header));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeBigUInt64LE(BigInt(json.length));
  return Buffer.concat([length, json, ...bodies]);
}

function decode(dtype: string, bytes: Buffer): Numbers {
  // Wider numbers must be aligned in memory, which a copy is.
  const aligned = () => new Uint8Array(bytes).buffer;
  switch (dtype) {
    case 'U8':
      return bytes;
    case 'I8':
      return new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    case 'I32':
      return new Int32Array(aligned());
    case 'I64':
      return Int32Array.from(new BigInt64Array(aligned()), Number);
    case 'F16':
      return widen(new Uint16Array(aligned()));
    case 'F32':
      return new Float32Array(aligned());
    case 'F64':
      return new Float64Array(aligned());
    default:
      throw new Error(`its weights are of the unsupported type ${dtype}`);
  }
}

/** Node has no Float16Array before version 24. */
function widen(halves: Uint16Array): Float32Array {
  const values = Float32Array.from({ length: 2 ** 16 }, (_, bits) => {
    const exponent = (bits >> 10) & 0x1f;
    const significand = (bits & 0x3ff) / 1024 + (exponent > 0 ? 1 : 0);
    return (bits >> 15 ? -1 : 1) * significand * 2 ** (Math.max(exponent, 1) - 15);
  });
  const floats = new Float32Array(halves.length);
  for (let i = 0; i < halves.length; i++) floats[i] = values[halves[i] ?? 0] ?? 0;
  return floats;
}
