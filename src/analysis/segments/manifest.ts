import { sha256 } from '../../contract/ids.ts';
import type { AnalysedFile } from '../../contract/links.ts';

const MANIFEST_VERSION = 1;

/** Maps the path under which a tool may treat a segment as a file to the text that it stands for. */
export interface ManifestEntry {
  version: number;
  virtual_path: string;
  path: string;
  container: { ext: string; language_id: string };
  effective: { ext: string; language_id: string };
  segment_id: string;
  segment_uid: string;
  type: string;
  start: number;
  end: number;
  start_line: number;
  end_line: number;
  content_hash: string;
}

/** A virtual path changes only with its segment's text. Repeats of one text are numbered from the second. */
export function segmentManifest({ path, text, analysis }: AnalysedFile): ManifestEntry[] {
  const { container } = analysis;
  const seen = new Map<string, number>();
  return analysis.segments.map(({ segment, effective }) => {
    const count = (seen.get(segment.SegmentUid) ?? 0) + 1;
    seen.set(segment.SegmentUid, count);
    return {
      version: MANIFEST_VERSION,
      virtual_path: `${path}#${segment.SegmentUid}${count > 1 ? `-${count}` : ''}${effective.Ext}`,
      path,
      container: { ext: container.Ext, language_id: container.LanguageId },
      effective: { ext: effective.Ext, language_id: effective.LanguageId },
      segment_id: segment.SegmentId,
      segment_uid: segment.SegmentUid,
      type: segment.Type,
      start: segment.Start,
      end: segment.End,
      start_line: segment.StartLine,
      end_line: segment.EndLine,
      content_hash: sha256(text.slice(segment.Start, segment.End)),
    };
  });
}
