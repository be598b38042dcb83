import Ajv from 'ajv';
import { z } from 'zod';

new Ajv().compile({ $async: true, type: 'string' })(1).catch((error) => console.log('ajv', error.message));
z.number().refine(async () => console.log('refine')).safeParseAsync(1).then(({ success }) => console.log('zod', success));
console.log('end');
