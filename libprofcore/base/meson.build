profcore_core_sources += files(
  'array.c',
  'eh_frame_hdr.c',
  'escape.c',
  'file_lock.c',
  'json.c',
  'proc.c',
  'raw_file.c',
  'shared_file.c',
  'text.c',
)
