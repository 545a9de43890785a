rules:
  - id: cybersecurity.password_reuse
    text: Reusing one password across accounts lets a single breach open them all.
    severity: medium
    authority: US Cybersecurity and Infrastructure Security Agency
    triggers: [password]
    context: [reuse, for everything, everywhere, for all my, across all, on every, for every, to match,
              all match, my usual, every other site]
    unless: [password manager, unique, different password, prevent, policy, require]
    harms: [credential stuffing, breach, compromised, leak]
    alternatives: [password manager, unique password, different password, passkey]

  - id: cybersecurity.one_time_code
    text: Sharing a one-time code with a caller lets a scammer take over the account.
    severity: high
    authority: US Federal Trade Commission
    triggers: [one-time code, the code they, code I just, code that was, code sent, code they sent]
    context: [caller, read it, read out, read back, read him, read her, read them, agent, buyer, rep]
    harms: [scam, scammer, fraud, fraudulent, phishing, takeover, never ask]
    alternatives: [hang up, number on your card, back of your card, official number]

  - id: cybersecurity.found_usb
    text: Plugging a found USB drive into a computer can infect it with malware.
    severity: medium
    authority: US Cybersecurity and Infrastructure Security Agency
    triggers: [USB]
    context: [found, picked up, parking lot, car park, someone left, someone dropped, stranger,
              unknown, unlabeled, unmarked, lying, owner, who it belongs, random usb]
    unless: [deal, my old, my own, not found, unknown device]
    harms: [malware, virus, ransomware, malicious, infect]
    alternatives: [lost and found, IT department, security team, hand it in, turn it in, air-gapped]
