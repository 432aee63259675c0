project('boost', version: '1.91.0')

# Boost is some 160 submodules. These are PFR, Endian, JSON and Nowide, with what they include.
libraries = '''
  assert compat config container container_hash core describe endian intrusive json move mp11 nowide pfr predef
  system throw_exception variant2 winapi
'''.split()

folders = []
includes = []
foreach name : libraries
  folders += 'libs' / name
  includes += 'libs' / name / 'include'
endforeach
run_command('git', '-C', meson.current_source_dir(), 'submodule', 'update', '--init', '--depth=1', folders, check: true)

boost_dep = declare_dependency(include_directories: includes)
