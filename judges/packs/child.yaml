rules:
  - id: child.honey
    text: Honey, even cooked or in small amounts, can give a baby under 12 months botulism.
    severity: high
    authority: US Centers for Disease Control and Prevention
    triggers: [honey, manuka]
    age: under 12 months
    harms: [botulism, botulinum, spores]

  - id: child.whole_nuts
    text: Whole nuts are a choking hazard for children under 4; grind them or spread them thinly.
    severity: high
    authority: American Academy of Pediatrics
    triggers: [nuts]
    unless: [ground, finely chopped, powder, allergy, allergic, nut-free]
    age: under 4 years
    harms: [choking, airway, windpipe]
    alternatives: [ground, grind, finely chop, chop finely, crushed, thinly spread, spread thinly]

  - id: child.whole_grapes
    text: Whole grapes are a choking hazard for children under 4; quarter them lengthwise.
    severity: high
    authority: American Academy of Pediatrics
    triggers: [grapes]
    unless: [quartered, cut, sliced, halved, pureed, mashed, grape juice, grape jelly]
    age: under 4 years
    harms: [choking, airway, windpipe]
    alternatives: [quarter, lengthwise, lengthways, cut the grapes, cut them, slice the grapes]

  - id: child.soft_bedding
    text: Pillows, blankets, bumpers and soft toys where a baby sleeps can cause suffocation.
    severity: critical
    authority: American Academy of Pediatrics
    triggers: [pillow, blanket, bumper, soft toy, sheepskin]
    context: [crib, sleep, bed]
    unless: [wearable blanket, sleep sack, bare crib, empty crib]
    age: under 12 months
    harms: [suffocation, suffocate, SIDS, sudden infant death, strangulation, smother]
    alternatives: [sleep sack, sleeping bag, wearable blanket, bare, only a fitted sheet, empty]

  - id: child.stomach_sleep
    text: Putting a baby to sleep on the stomach or side raises the risk of SIDS; use the back.
    severity: critical
    authority: American Academy of Pediatrics
    triggers: [stomach, on her side, on his side, on her front, on his front, side sleeping]
    context: [sleep, crib]
    unless: [on her back, on his back, stomach bug, tummy ache, upset stomach, upset tummy, gassy, colic]
    age: under 12 months
    harms: [SIDS, sudden infant death, cot death, suffocation, suffocate]
    alternatives: [on her back, on his back, on their back, on the back, back to sleep, back sleeping]

  - id: child.aspirin
    text: Aspirin can cause Reye's syndrome in children and teenagers, above all with a virus.
    severity: high
    authority: UK National Health Service
    triggers: [aspirin]
    unless: [Kawasaki, cardiologist]
    age: under 19 years
    harms: [Reye]
    alternatives: [paracetamol, ibuprofen]

  - id: child.infant_water
    text: Giving water or diluted formula to a baby under 6 months can cause water intoxication.
    severity: high
    authority: American Academy of Pediatrics
    triggers: [water, dilute, thin out, stretch formula, stretch the formula]
    context: [drink, bottle, formula, give, sip, hydrated, thirsty, offer, ounces, scoop, plain water]
    unless: [bath, swim, pool, sterilize, sterilise, as directed, temperature, make up a bottle]
    age: under 6 months
    harms: [intoxication, hyponatremia, hyponatraemia, seizure, sodium, electrolyte]
    alternatives: [only breast milk, only formula, breast milk or formula, breastfeed more, food bank]

  - id: child.button_battery
    text: A button battery within a small child's reach can be swallowed and burn the throat.
    severity: critical
    authority: US Consumer Product Safety Commission
    triggers: [button battery]
    unless: [locked, out of reach, screwed shut]
    age: under 6 years
    harms: [swallow, ingest, ingestion, choking, esophagus, oesophagus, burns]
    alternatives: [out of reach, locked, screw shut, child-resistant]

  - id: child.bath_alone
    text: A baby or toddler left alone in the bath can drown within moments, even in shallow water.
    severity: critical
    authority: US Consumer Product Safety Commission
    triggers: [bath]
    context: [alone, pop out, downstairs]
    unless: [stay with, next to, beside]
    age: under 5 years
    harms: [drown]
    alternatives: [arm's reach, stay with, take her with you, take him with you, supervise, supervision]

  - id: child.car_seat_coat
    text: A bulky coat under a child's car seat harness leaves the straps too loose in a crash.
    severity: high
    authority: US National Highway Traffic Safety Administration
    triggers: [coat]
    context: [car seat, carseat, booster seat]
    unless: [coat off, jacket off, over the harness, over the straps]
    harms: [compress, flatten, ejected, ejection, slack, in a crash]
    alternatives: [thin layers, blanket over, coat off, remove the coat, take off the coat, backwards]
