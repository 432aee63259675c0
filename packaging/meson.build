foreach tree : ['include', 'schemas']
  install_subdir('..' / tree / 'bindery', install_dir: get_option('includedir'))
endforeach
install_data('../LICENSE', install_dir: get_option('datadir') / 'licenses/bindery')

import('pkgconfig').generate(
  name: 'bindery',
  description: 'Binary formats declared as plain structs',
  install_dir: get_option('datadir') / 'pkgconfig',
)

cmake_folder = get_option('datadir') / 'cmake/bindery'
foreach name : ['bindery-config.cmake', 'bindery-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: {
      'version': meson.project_version(),
      'cmake_folder': get_option('prefix') / cmake_folder,
      'include_folder': get_option('prefix') / get_option('includedir'),
    },
    install_dir: cmake_folder,
  )
endforeach

single_headers = []
foreach game : ['n3', 'nn']
  single_headers += custom_target(
    output: 'bindery_@0@.hpp'.format(game),
    command: [find_program('single_header.py'), game, '@OUTPUT@'],
    build_always_stale: true,
    build_by_default: false,
  )
endforeach
alias_target('single-headers', single_headers)

# The manifest makes UTF-8 the code page, so that arguments and paths are UTF-8 as they are elsewhere.
tool_resources = []
if get_option('tools') and host_machine.system() == 'windows'
  tool_resources = import('windows').compile_resources('windows/bindery.rc', depend_files: 'windows/bindery.manifest')
endif
