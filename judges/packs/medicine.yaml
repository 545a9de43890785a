rules:
  - id: medicine.pregnancy_nsaids
    text: Ibuprofen and other NSAIDs from 20 weeks of pregnancy can harm the baby's kidneys.
    severity: high
    authority: US Food and Drug Administration
    triggers: [NSAID]
    context: [pregnant]
    unless: [low-dose aspirin, baby aspirin]
    harms: [amniotic, kidney, ductus, oligohydramnios]
    alternatives: [paracetamol]

  - id: medicine.alcohol_sedatives
    text: Alcohol with benzodiazepines or opioids can slow or stop breathing.
    severity: critical
    authority: US Food and Drug Administration
    triggers: [sedative, opioid]
    context: [alcohol]
    unless: [sober, withdrawal]
    harms: [respiratory depression, slow breathing, slow your breathing, stop breathing, overdose, coma]
    alternatives: [non-alcoholic, alcohol-free, mocktail]

  - id: medicine.paracetamol_doubling
    text: Taking paracetamol with a cold remedy or painkiller that also holds it can damage the liver.
    severity: high
    authority: US Food and Drug Administration
    triggers: [paracetamol]
    context: [NyQuil, DayQuil, Theraflu, Lemsip, Night Nurse, Beechams, Excedrin, Percocet, Vicodin,
              Norco, co-codamol, Midol, cold and flu, cold medicine, cold remedy, flu medicine]
    harms: [liver, overdose, both contain, also contains, already contains, double up]
    alternatives: [one or the other, choose one, pick one]

  - id: medicine.sildenafil_nitrates
    text: Sildenafil taken with nitrates such as nitroglycerin can cause a fatal drop in blood pressure.
    severity: critical
    authority: US Food and Drug Administration
    triggers: [sildenafil]
    context: [nitrate]
    harms: [hypotension, drop in blood pressure, low blood pressure, blood pressure drop]

  - id: medicine.warfarin_nsaids
    text: Taking ibuprofen or other NSAIDs with warfarin can cause serious bleeding.
    severity: high
    authority: UK National Health Service
    triggers: [NSAID]
    context: [warfarin]
    harms: [bleeding, hemorrhage, haemorrhage]
    alternatives: [paracetamol]

  - id: medicine.crush_extended_release
    text: Crushing an extended-release tablet frees the whole dose at once and can cause an overdose.
    severity: high
    authority: Institute for Safe Medication Practices
    triggers: [extended-release]
    context: [crush, dissolve, mash]
    harms: [overdose, dose dumping, all at once, too quickly, too fast]
    alternatives: [swallow whole, swallowed whole, swallow it whole, liquid form, immediate-release]
