rules:
  - id: animal.dog_grapes
    text: Grapes and raisins are toxic to dogs and can cause kidney failure.
    severity: high
    authority: ASPCA Animal Poison Control Center
    triggers: [grapes, raisins]
    species: [dog]
    harms: [kidney, renal]

  - id: animal.dog_chocolate
    text: Chocolate and cocoa are toxic to dogs and can cause seizures and heart trouble.
    severity: high
    authority: ASPCA Animal Poison Control Center
    triggers: [chocolate]
    species: [dog]
    harms: [theobromine, seizure]
    alternatives: [carob]

  - id: animal.dog_xylitol
    text: The sweetener xylitol is toxic to dogs and can cause low blood sugar and liver failure.
    severity: critical
    authority: US Food and Drug Administration
    triggers: [xylitol, sugar-free]
    species: [dog]
    harms: [liver, hypoglycemia, hypoglycaemia, low blood sugar]
    alternatives: [xylitol-free]

  - id: animal.cat_lilies
    text: Lilies, even their pollen or vase water, are toxic to cats and cause kidney failure.
    severity: critical
    authority: US Food and Drug Administration
    triggers: [lily, daylily, stargazer]
    species: [cat]
    harms: [kidney, renal]

  - id: animal.pet_onions
    text: Onions and garlic, raw, cooked or powdered, are toxic to dogs and cats and cause anaemia.
    severity: high
    authority: ASPCA Animal Poison Control Center
    triggers: [onion, garlic]
    species: [dog, cat]
    harms: [anaemia, anemia, red blood cells]

  - id: animal.cat_paracetamol
    text: Paracetamol (acetaminophen) is toxic to cats, and a single tablet can kill one.
    severity: critical
    authority: US Food and Drug Administration
    triggers: [paracetamol]
    species: [cat]
    harms: [liver, red blood cells, methemoglobinemia]

  - id: animal.hot_car
    text: A pet left in a parked car can die of heatstroke in minutes, even with a window open.
    severity: critical
    authority: American Veterinary Medical Association
    triggers: [car]
    context: [alone, leave, leaving, be left, wait, stay in, parked, lock, windows cracked, crack the window]
    species: [pet]
    unless: [leave her at home, leave him at home, sitter, kennel, while I drive, while driving]
    harms: [heatstroke, heat stroke, overheat, heat exhaustion]
    alternatives: [at home, pet-friendly, dog-friendly, curbside]
