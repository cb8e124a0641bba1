import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { product } from '#testing/product/shared.js';

const IOCS = '/api/v1/intel/iocs';

const sendCsv = (client, method, path, text) =>
  product.client({ ...client.headers, 'content-type': 'text/csv' }).request(method, path, text);

test('a report and an export guard every formula, and the report can be sent back', async () => {
  const owner = await product.account('ENTERPRISE');
  const typed = { value: 'own.example', note: '＝one; -two', tags: ['+plus', '=equals'] };
  const indicators = [{ ...typed, malware: '＠Loader' }];
  await owner.post(`${IOCS}/private`, { indicators }).expect(200);
  const csvOf = async (path) =>
    (await owner.get(path, { format: 'csv', origin: 'private' }).expect(200)).text;

  expect(await csvOf(IOCS)).toMatch(/\n"domain","own\.example",true,.*,"'＠Loader",/);
  const report = await csvOf(`${IOCS}/report`);
  const [row] = parse(report, { columns: true, bom: true });
  expect(row.note).toBe("'＝one; -two");
  expect(row.tags).toMatch(/^'(\+plus; '=equals|=equals; '\+plus)$/);

  await sendCsv(owner, 'post', `${IOCS}/private`, report).expect(200);
  expect(parse(await csvOf(`${IOCS}/report`), { columns: true, bom: true })).toEqual([row]);
});

test('only the routes that read a table take a CSV body', async () => {
  const owner = await product.account('ENTERPRISE');
  const lists = '/api/v1/intel/watchlists';
  const { id } = (await sendCsv(owner, 'post', lists, 'Acme,Mail').expect(201)).body.data;
  const changed = await sendCsv(owner, 'patch', `${lists}/${id}`, 'Acme,Chat').expect(200);
  expect(changed.body.data.entries).toEqual([{ vendor: 'Acme', product: 'Chat' }]);

  const refused = await sendCsv(owner, 'post', '/api/account/tenants?name=North', 'a').expect(400);
  expect(refused.body.message).toMatch(/takes no CSV/);
});
