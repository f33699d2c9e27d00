# Whatever has the registry reads the layout; only the launchers write it, or know presets by name.
profcore_registry_preset_sources = files('layout.c', 'translate.c')
profcore_launcher_preset_sources = files('builtin.c', 'write.c')
