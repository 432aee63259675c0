# Small whole programs, which tests/examples runs. firmware/ needs a cross-compiler: see docs/embedding.md.
examples = {}
foreach name : [
  'custom_chunk',
  'edit_table',
  'gpu_buffers',
  'island',
  'make_samples',
  'one_profile',
  'pose',
  'vertex_count',
  'wav',
]
  examples += {
    name: executable(
      name,
      name + '.cpp',
      dependencies: bindery_dep,
      override_options: ['optimization=0'],
      build_by_default: false,
    ),
  }
endforeach
