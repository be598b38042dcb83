import { interval, take, map, lastValueFrom, tap } from 'rxjs';

console.log('last', await lastValueFrom(interval(20).pipe(take(3), map((beat) => beat ** 2), tap(console.log))));
