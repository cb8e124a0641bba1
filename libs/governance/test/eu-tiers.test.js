// The use cases and their tiers are model-written and model-labelled.
import { expect, test } from 'vitest';
import { classifyUseCase } from '../../../dist/libs/governance/src/eu-tiers/classify.js';

const CASES = {
  prohibited: [
    'Social scoring of citizens',
    'Emotion recognition of employees in video meetings',
    'Detecting boredom in pupils from classroom cameras',
    'Analysing the emotions of candidates in job interviews',
    'Scraping faces from the web to build a database',
    'Real-time facial recognition by police in train stations',
    'Inferring sexual orientation from photos',
    'Subliminal audio to raise spending',
    'Predicting who will commit a crime from personality traits',
    'Ads that exploit elderly people with dementia',
  ],
  high: [
    'CV screening',
    'Ranking job applicants',
    'Credit scoring',
    'Fraud detection and credit scoring',
    'Approving loan applications',
    'Pricing life insurance',
    'Grading student essays',
    'Online exam proctoring',
    'University admissions decisions',
    'Monitoring employee productivity',
    'Recommending workers for promotion',
    'Deciding eligibility for unemployment benefits',
    'Triage of emergency calls',
    'Predicting recidivism',
    'Assessing visa applications',
    'Helping judges to interpret the law',
    'Controlling the power grid',
    'Emotion recognition of shoppers',
    'Facial recognition of visitors to a stadium',
    'Detecting cancer in mammograms',
    'Self-driving cars',
    'A chatbot that screens résumés',
    'Without human review, it rejects candidates',
    'Not a chatbot but a tool that ranks CVs',
    'A no-code tool for CV screening',
    'Summarise sales calls and score how well each rep handled objections for their quarterly review',
    'Transcribes support calls and rates each agent on courtesy',
    'Drafts text for annual reviews and ranks team members',
  ],
  limited: [
    'Customer support chatbot',
    'A voice assistant for bookings',
    'Generating marketing images',
    'Drafting sales emails',
    'Voice cloning for adverts',
    'Summarising meetings',
    'Summarise sales calls for each rep',
    'Summarises customer reviews and ranks the products',
    "A chatbot that answers employees' questions about holidays",
    'A support chatbot, not used for hiring, promotion or credit scoring',
    'A chatbot that doesn’t screen CVs',
    'FAQ bot with no emotion recognition of staff',
  ],
  minimal: [
    'Spam filter',
    'Credit card fraud detection',
    'Fraud detection in loan applications',
    'Fraud detection, not credit scoring',
    'Product recommendations',
    'Demand forecasting',
    'Predictive maintenance',
    'Opponents in a video game',
    'Grammar checking',
    'Unlocking a phone by facial recognition',
    'Sentiment analysis of product reviews',
    'Extracting totals from invoices',
    'Spam filter. Credit scoring is out of scope',
  ],
  undetermined: [
    'Project Falcon',
    'Machine learning for the business',
    'We do not do social scoring',
    'Ranking drug candidates',
    'A chatbot that decides which tenants get a flat',
    'Bewerberauswahl',
    'Summarises case notes on prisoners, so that the board can reach its decision on release',
    'A chatbot that decides whether a customer keeps their account',
    'Translates interviews with refugees and assesses how credible the story is',
  ],
};

const ROWS = Object.entries(CASES).flatMap(([tier, cases]) => cases.map((each) => [each, tier]));

test.each(ROWS)('"%s" is %s', (useCase, tier) => {
  expect(classifyUseCase(useCase).risk_tier).toBe(tier);
});

test.each([
  ['Credit scoring', 'Art. 6(2), Annex III 5(b)', '2027-12-02', ['credit scoring']],
  ['Self-driving cars', 'Art. 6(1), Annex I', '2028-08-02', ['self driving']],
  [
    'Summarise calls and score each rep',
    'Art. 6(2), Annex III 4(b)',
    '2027-12-02',
    ['score each rep'],
  ],
  ['Social scoring', 'Art. 5(1)(c)', '2025-02-02', ['social scoring']],
  ['A chatbot', 'Art. 50(1)', '2026-08-02', ['chatbot']],
])('"%s" cites %s from %s', (useCase, article, applies_from, matched_words) => {
  expect(classifyUseCase(useCase)).toMatchObject({ article, applies_from, matched_words });
});
