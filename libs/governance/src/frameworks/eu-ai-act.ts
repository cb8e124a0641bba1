import { APPLIES_FROM } from '../eu-tiers/dates.js';
import { type Duty, type Framework, group } from './framework.js';

const { firstProhibitions, generalPurpose, general, annexIII } = APPLIES_FROM;

const EVERYONE: Duty = { roles: ['provider', 'deployer'], systems: 'all', from: firstProhibitions };
const HIGH_RISK: Omit<Duty, 'roles'> = { systems: 'high_risk', from: annexIII };
const TRANSPARENCY: Omit<Duty, 'roles'> = { systems: 'transparency', from: general };

/** The Act has no list of controls. These are its duties for providers and deployers, by article. */
export const EU_AI_ACT: Framework = {
  id: 'eu-ai-act',
  name: 'EU AI Act',
  version: 'Regulation (EU) 2024/1689, with the dates of 2026/1744',
  controls: [
    ...group(
      'All systems',
      [
        ['Art. 5', 1, 'Neither offer nor use a prohibited practice'],
        ['Art. 4', 2, 'Support AI literacy among those who operate your systems'],
      ],
      EVERYONE,
    ),
    ...group(
      'High risk: requirements',
      [
        ['Art. 9', 1, "Manage risk throughout the system's life, with testing", 'redteam'],
        [
          'Art. 10',
          1,
          'Govern training, validation and test data, and examine it for bias',
          'LLM04',
        ],
        ['Art. 11', 2, 'Write the technical file before release, and keep it current'],
        ['Art. 12', 1, 'Have the system log events automatically', 'logging'],
        ['Art. 13', 2, 'Give deployers instructions that let them understand the output'],
        ['Art. 14', 1, 'Design for people to oversee, override and stop it', 'human_approval'],
        [
          'Art. 15',
          1,
          'Make it accurate, robust and secure against attacks on AI',
          'redteam',
          'LLM01',
          'LLM02',
          'LLM03',
          'LLM04',
        ],
      ],
      { ...HIGH_RISK, roles: ['provider'] },
    ),
    ...group(
      'High risk: providers',
      [
        ['Art. 16', 2, 'Put your name and address on it, and be able to show that it conforms'],
        ['Art. 17', 2, 'Run a documented quality management system'],
        ['Art. 18', 3, 'Keep the documents for ten years'],
        ['Art. 19', 2, 'Keep the logs under your control for six months or more', 'logging'],
        ['Art. 20', 2, 'Correct, withdraw or recall a system that does not conform, and say so'],
        ['Art. 21', 3, 'Give authorities information and logs on request'],
        ['Art. 22', 3, 'If you are outside the EU, appoint a representative inside it'],
        ['Art. 25', 3, 'Agree in writing with suppliers on the information and help that you need'],
        ['Art. 43', 1, 'Pass the conformity assessment before release'],
        ['Art. 47', 3, 'Draw up the EU declaration of conformity'],
        ['Art. 48', 3, 'Apply the CE mark'],
        ['Art. 49', 2, 'Register yourself and the system in the EU database'],
        ['Art. 72', 2, 'Monitor the system after release, by a written plan', 'scan'],
        ['Art. 73', 1, 'Report serious incidents within 15 days, or 2 or 10 in the gravest cases'],
      ],
      { ...HIGH_RISK, roles: ['provider'] },
    ),
    ...group(
      'High risk: deployers',
      [
        ['Art. 26(1)', 2, "Use the system as the provider's instructions say"],
        [
          'Art. 26(2)',
          1,
          'Give oversight to people with the skill and authority for it',
          'human_approval',
        ],
        [
          'Art. 26(4)',
          2,
          'See that the input data under your control is relevant and representative',
        ],
        [
          'Art. 26(5)',
          1,
          'Monitor it, suspend it if it poses a risk, and report serious incidents',
          'scan',
        ],
        ['Art. 26(6)', 2, 'Keep its logs for six months or more', 'logging'],
        ['Art. 26(7)', 2, 'Tell workers and their representatives before using it at work'],
        ['Art. 26(8)', 3, 'If you are a public body, register your use in the EU database'],
        [
          'Art. 26(9)',
          2,
          "Use the provider's information in your data protection impact assessment",
        ],
        [
          'Art. 26(10)',
          3,
          'If you identify suspects by biometrics after the event, get each use authorised',
        ],
        ['Art. 26(11)', 2, 'Tell people when it makes or supports decisions about them'],
        ['Art. 26(12)', 3, 'Cooperate with the authorities in what they do about the system'],
        [
          'Art. 27',
          2,
          'Assess effects on fundamental rights, if you give a public service, score credit or price life or health insurance',
        ],
        ['Art. 86', 3, 'Explain its part in a decision when the person affected asks'],
      ],
      { ...HIGH_RISK, roles: ['deployer'] },
    ),
    ...group(
      'Transparency: providers',
      [
        ['Art. 50(1)', 1, 'Tell people that they are dealing with an AI system'],
        [
          'Art. 50(2)',
          2,
          'Mark generated sound, images, video and text so that machines can detect it',
        ],
      ],
      { ...TRANSPARENCY, roles: ['provider'] },
    ),
    ...group(
      'Transparency: deployers',
      [
        [
          'Art. 50(3)',
          2,
          'Tell people when emotion recognition or biometric categorisation is used on them',
        ],
        [
          'Art. 50(4)',
          2,
          'Disclose deep fakes, and generated text that informs the public unedited',
        ],
      ],
      { ...TRANSPARENCY, roles: ['deployer'] },
    ),
    ...group(
      'General-purpose models',
      [
        [
          'Art. 53',
          1,
          'Document the model, keep a copyright policy and publish a summary of its training data',
        ],
        [
          'Art. 55',
          2,
          'If it carries systemic risk: test it adversarially, secure it and report incidents',
          'redteam',
        ],
      ],
      { roles: ['provider'], systems: 'general_purpose', from: generalPurpose },
    ),
  ],
};
