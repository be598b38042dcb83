console.log('shapes');
export interface Shape {
  sides: number;
}
