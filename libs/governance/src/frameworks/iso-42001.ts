import { type Framework, group } from './framework.js';

/** Annex A. The standard is under copyright, so the ids are its own and the words are ours. */
export const ISO_42001: Framework = {
  id: 'iso-42001',
  name: 'ISO/IEC 42001',
  version: '2023, Annex A',
  controls: [
    ...group('Policy', [
      ['A.2.2', 1, 'Have a written policy on building and using AI'],
      ['A.2.3', 3, 'Make the AI policy and your other policies agree'],
      ['A.2.4', 3, 'Revisit the AI policy on a schedule'],
    ]),
    ...group('Organisation', [
      ['A.3.2', 1, 'Name who is responsible for what in AI'],
      ['A.3.3', 2, 'Give people a way to raise concerns about AI'],
    ]),
    ...group('Resources', [
      ['A.4.2', 1, 'List what each AI system depends on', 'inventory'],
      ['A.4.3', 2, 'List the data that it uses'],
      ['A.4.4', 2, 'List the tools and libraries that it uses', 'components'],
      ['A.4.5', 3, 'List the machines and services that it runs on'],
      ['A.4.6', 3, 'List the people and skills that it needs'],
    ]),
    ...group('Impact', [
      ['A.5.2', 1, 'Have a method for judging what a system could do to people'],
      ['A.5.3', 2, 'Keep the results of those judgements'],
      ['A.5.4', 1, 'Judge the effects on individuals and groups'],
      ['A.5.5', 3, 'Judge the effects on society'],
    ]),
    ...group('Development', [
      ['A.6.1.2', 3, 'Set goals for building AI responsibly'],
      ['A.6.1.3', 2, 'Lay down the steps by which it is built responsibly'],
    ]),
    ...group('Life cycle', [
      ['A.6.2.2', 2, 'Write requirements for new systems and large changes'],
      ['A.6.2.3', 3, 'Keep a record of the design and how it came about'],
      ['A.6.2.4', 1, 'Test each system against stated criteria', 'scan', 'redteam'],
      ['A.6.2.5', 2, 'Plan each release, and meet its conditions first'],
      ['A.6.2.6', 1, 'Watch, repair and update systems in use', 'LLM01', 'LLM03', 'LLM10'],
      ['A.6.2.7', 3, 'Give each audience the technical documents that it needs'],
      ['A.6.2.8', 1, 'Keep event logs, at least while the system is in use', 'logging'],
    ]),
    ...group('Data', [
      ['A.7.2', 2, 'Manage the data with which systems are built and improved'],
      ['A.7.3', 2, 'Record how data is chosen and obtained'],
      ['A.7.4', 2, 'Set a bar for data quality, and hold data to it'],
      ['A.7.5', 2, 'Trace where data came from and what was done to it', 'LLM04'],
      ['A.7.6', 3, 'Record how data is prepared, and why in that way'],
    ]),
    ...group('Informing others', [
      ['A.8.2', 2, 'Tell users what they need to know about the system'],
      ['A.8.3', 3, 'Let outsiders report harm'],
      ['A.8.4', 1, 'Plan how users will hear of incidents'],
      ['A.8.5', 3, 'Know what you owe regulators and others by way of information'],
    ]),
    ...group('Use', [
      ['A.9.2', 2, 'Lay down how AI may be used responsibly', 'human_approval'],
      ['A.9.3', 3, 'Set goals for using it responsibly'],
      ['A.9.4', 2, 'Keep each system to what it was meant for', 'LLM06'],
    ]),
    ...group('Third parties', [
      ['A.10.2', 2, 'Settle who answers for what among you, partners, suppliers and customers'],
      ['A.10.3', 1, 'Hold suppliers to your own standard', 'LLM03'],
      ['A.10.4', 3, "Take customers' needs and expectations into account"],
    ]),
  ],
};
