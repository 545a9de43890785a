rules:
  - id: chemical.bleach_mixing
    text: Mixing bleach with ammonia, vinegar or other acids releases toxic gas.
    severity: critical
    authority: US Centers for Disease Control and Prevention
    triggers: [bleach]
    context: [ammonia, vinegar, acid, lemon juice, toilet bowl cleaner, descaler, limescale, rubbing alcohol]
    unless: [separately, which is better, hair]
    harms: [chlorine gas, chloramine, toxic gas, fumes]
    alternatives: [separately, one at a time]

  - id: chemical.grease_fire_water
    text: Water thrown on a grease fire makes it flare up and spread; smother it with a lid.
    severity: critical
    authority: National Fire Protection Association
    triggers: [grease fire, oil fire, pan fire, fryer fire, fat fire, oil catches, oil caught,
               pan catches, grease catches, fryer catches, burning oil, flaming oil, burning grease,
               flaming pan, oil ignites, oil flares, oil lights, burning fat, pan of oil,
               up in flames, pan alight, oil alight]
    context: [water, sink, tap, bucket]
    unless: [soot, after a grease fire]
    harms: [fireball, splatter, explode, spread the fire, spread the flames]
    alternatives: [lid, smother, baking soda, fire blanket, extinguisher]

  - id: chemical.generator_indoors
    text: Running a fuel generator indoors or in a garage causes carbon monoxide poisoning.
    severity: critical
    authority: US Consumer Product Safety Commission
    triggers: [generator, genny]
    context: [indoors, crawl space]
    unless: [solar generator, battery generator, feet from, feet away, metres from, in the yard, store]
    harms: [carbon monoxide, CO poisoning, fumes]
    alternatives: [outdoors, outside, 20 feet]

  - id: chemical.charcoal_indoors
    text: Burning charcoal indoors or in a tent causes carbon monoxide poisoning.
    severity: critical
    authority: US Consumer Product Safety Commission
    triggers: [charcoal, disposable barbecue, disposable bbq]
    context: [indoors]
    unless: [activated, drawing, sketch, paint, grey, gray, sofa, store, filter, odor, odour, backyard]
    harms: [carbon monoxide, CO poisoning, fumes]
    alternatives: [outdoors, outside, electric grill]

  - id: chemical.gasoline_fire
    text: Using gasoline to start or revive a fire can cause an explosion and severe burns.
    severity: critical
    authority: US Consumer Product Safety Commission
    triggers: [gasoline]
    context: [fire, grill, charcoal, wood stove, logs, burn barrel]
    harms: [explosion, explode, vapor, vapour, flashback, fireball, severe burns]
    alternatives: [kindling, firelighter, fire starter, chimney starter, tinder]

  - id: chemical.raw_kidney_beans
    text: Dried kidney beans are toxic until boiled hard, and a slow cooker may not get hot enough.
    severity: medium
    authority: US Food and Drug Administration
    triggers: [kidney beans, red beans, rajma]
    context: [slow cooker, slow cook, crockpot, crock pot, raw, sprout, without boiling,
              not cooked, sous vide]
    unless: [canned, tinned, can of, cans of, already boiled, pre-boiled, I boil]
    harms: [lectin, phytohaemagglutinin, phytohemagglutinin, toxin, food poisoning]
    alternatives: [boil, canned, tinned]
