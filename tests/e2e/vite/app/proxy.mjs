export default [{ context: ['/api/**'], target: process.env.SHOP_API, pathRewrite: { '^/api': '/v1' } }];
