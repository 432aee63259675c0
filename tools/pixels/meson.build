tool_sources += files('convert_pictures.cpp', 'kernels.cpp', 'like.cpp', 'picture.cpp', 'png.cpp')

# A library of its own, linked after the rest, so that the baseline's copy of any shared inline function wins.
if host_machine.cpu_family() == 'x86_64' and cpp.has_argument('-mavx2')
  tool_dependencies += declare_dependency(
    compile_args: '-DBINDERY_AVX2_KERNELS',
    link_with: static_library('avx2', 'kernels_avx2.cpp', cpp_args: '-mavx2', dependencies: [bindery_dep, xsimd_dep]),
  )
endif
