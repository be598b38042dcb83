export = () => 'assigned';
