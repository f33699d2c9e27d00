if not cc.has_header('coz.h')
  subdir_done()
endif

# Coz reads nothing newer than strict DWARF 4.
causal_subjects = []
foreach name : ['barrier', 'pipeline', 'lock']
  causal_subjects += executable(name, name + '.c', 'subject.c',
    c_args: ['-O2', '-gdwarf-4', '-gstrict-dwarf'],
    dependencies: progress_dep,
  )
endforeach

benchmark('causal', find_program('python3'),
  args: [files('accuracy.py'), profcore_causal, causal_subjects],
  depends: causal_module,
  timeout: 900,
)
