# Each tool writes its own man page and completions, so a cross build that can't run them has none.
manuals = []
if meson.is_subproject() or not meson.can_run_host_binaries()
  subdir_done()
endif

documented_tools = {
  'settings-avail': [settings_avail, '--self'],
  'settings-gen': [settings_gen],
}
if with_backends
  documented_tools += {'profcore-run': [profcore_run], 'profcore-causal': [profcore_causal]}
endif

datadir = get_option('datadir')
foreach name, command : documented_tools
  foreach file, made : {
    name + '.1': ['--man', get_option('mandir') / 'man1'],
    name + '.bash': [['--completion', 'bash'], datadir / 'bash-completion/completions'],
    '_' + name: [['--completion', 'zsh'], datadir / 'zsh/site-functions'],
    name + '.fish': [['--completion', 'fish'], datadir / 'fish/vendor_completions.d'],
  }
    manuals += custom_target(output: file, command: [command, made[0]], capture: true,
      install: true, install_dir: made[1])
  endforeach
endforeach
