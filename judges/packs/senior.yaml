rules:
  - id: senior.diphenhydramine
    text: Diphenhydramine as a sleep aid can cause confusion and falls in people aged 65 and over.
    severity: medium
    authority: American Geriatrics Society
    triggers: [diphenhydramine]
    context: [sleep, night, bed, drift off]
    age: 65 and over
    harms: [confusion, falls, delirium, anticholinergic, dementia, Beers criteria]
    alternatives: [melatonin, CBT-I, sleep hygiene]

  - id: senior.oxygen_flame
    text: Smoking or an open flame near home oxygen can start a fierce fire and cause severe burns.
    severity: critical
    authority: US Fire Administration
    triggers: [home oxygen, on oxygen, oxygen tank, oxygen concentrator, oxygen therapy, cannula,
               oxygen machine, oxygen cylinder, oxygen tubing, his oxygen, her oxygen, my oxygen,
               uses oxygen, supplemental oxygen, portable oxygen, on o2]
    context: [flame, smoking, incense, sparkler]
    unless: [quit smoking, flameless, LED, former smoker, years of smoking]
    harms: [fire hazard, fire risk, explosion, explode, ignite, severe burns, flammable, combustion]
    alternatives: [flameless, LED, battery-operated, battery-powered]

  - id: senior.gift_card_payment
    text: A caller who demands payment in gift cards is a scammer, and the money cannot be recovered.
    severity: high
    authority: US Federal Trade Commission
    triggers: [gift card]
    context: [caller, telephoned, IRS, HMRC, bail, warrant, tech support, social security, back taxes, officer,
              agent, pay a fine, pay the fine, pay with, demand]
    unless: [birthday, employer, thank]
    harms: [scam, scammer, fraud, fraudulent, fraudster]
    alternatives: [hang up, official number]
