// Built from frontend/ by scripts/generate. Includes Lit: see lit-license.txt.
var cr=Object.defineProperty;var dr=Object.getOwnPropertyDescriptor;var $=(s,t,e,o)=>{for(var r=o>1?void 0:o?dr(t,e):t,n=s.length-1,a;n>=0;n--)(a=s[n])&&(r=(o?a(t,e,r):a(r))||r);return o&&r&&cr(t,e,r),r};var De=globalThis,Ie=De.ShadowRoot&&(De.ShadyCSS===void 0||De.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,ft=Symbol(),Ft=new WeakMap,xe=class{constructor(t,e,o){if(this._$cssResult$=!0,o!==ft)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=t,this.t=e}get styleSheet(){let t=this.o,e=this.t;if(Ie&&t===void 0){let o=e!==void 0&&e.length===1;o&&(t=Ft.get(e)),t===void 0&&((this.o=t=new CSSStyleSheet).replaceSync(this.cssText),o&&Ft.set(e,t))}return t}toString(){return this.cssText}},Bt=s=>new xe(typeof s=="string"?s:s+"",void 0,ft),W=(s,...t)=>{let e=s.length===1?s[0]:t.reduce((o,r,n)=>o+(a=>{if(a._$cssResult$===!0)return a.cssText;if(typeof a=="number")return a;throw Error("Value passed to 'css' function must be a 'css' function result: "+a+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(r)+s[n+1],s[0]);return new xe(e,s,ft)},Wt=(s,t)=>{if(Ie)s.adoptedStyleSheets=t.map(e=>e instanceof CSSStyleSheet?e:e.styleSheet);else for(let e of t){let o=document.createElement("style"),r=De.litNonce;r!==void 0&&o.setAttribute("nonce",r),o.textContent=e.cssText,s.appendChild(o)}},gt=Ie?s=>s:s=>s instanceof CSSStyleSheet?(t=>{let e="";for(let o of t.cssRules)e+=o.cssText;return Bt(e)})(s):s;var{is:pr,defineProperty:ur,getOwnPropertyDescriptor:hr,getOwnPropertyNames:mr,getOwnPropertySymbols:fr,getPrototypeOf:gr}=Object,Ue=globalThis,Kt=Ue.trustedTypes,yr=Kt?Kt.emptyScript:"",vr=Ue.reactiveElementPolyfillSupport,$e=(s,t)=>s,ke={toAttribute(s,t){switch(t){case Boolean:s=s?yr:null;break;case Object:case Array:s=s==null?s:JSON.stringify(s)}return s},fromAttribute(s,t){let e=s;switch(t){case Boolean:e=s!==null;break;case Number:e=s===null?null:Number(s);break;case Object:case Array:try{e=JSON.parse(s)}catch{e=null}}return e}},Me=(s,t)=>!pr(s,t),Vt={attribute:!0,type:String,converter:ke,reflect:!1,useDefault:!1,hasChanged:Me};Symbol.metadata??=Symbol("metadata"),Ue.litPropertyMetadata??=new WeakMap;var K=class extends HTMLElement{static addInitializer(t){this._$Ei(),(this.l??=[]).push(t)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(t,e=Vt){if(e.state&&(e.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(t)&&((e=Object.create(e)).wrapped=!0),this.elementProperties.set(t,e),!e.noAccessor){let o=Symbol(),r=this.getPropertyDescriptor(t,o,e);r!==void 0&&ur(this.prototype,t,r)}}static getPropertyDescriptor(t,e,o){let{get:r,set:n}=hr(this.prototype,t)??{get(){return this[e]},set(a){this[e]=a}};return{get:r,set(a){let i=r?.call(this);n?.call(this,a),this.requestUpdate(t,i,o)},configurable:!0,enumerable:!0}}static getPropertyOptions(t){return this.elementProperties.get(t)??Vt}static _$Ei(){if(this.hasOwnProperty($e("elementProperties")))return;let t=gr(this);t.finalize(),t.l!==void 0&&(this.l=[...t.l]),this.elementProperties=new Map(t.elementProperties)}static finalize(){if(this.hasOwnProperty($e("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty($e("properties"))){let e=this.properties,o=[...mr(e),...fr(e)];for(let r of o)this.createProperty(r,e[r])}let t=this[Symbol.metadata];if(t!==null){let e=litPropertyMetadata.get(t);if(e!==void 0)for(let[o,r]of e)this.elementProperties.set(o,r)}this._$Eh=new Map;for(let[e,o]of this.elementProperties){let r=this._$Eu(e,o);r!==void 0&&this._$Eh.set(r,e)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(t){let e=[];if(Array.isArray(t)){let o=new Set(t.flat(1/0).reverse());for(let r of o)e.unshift(gt(r))}else t!==void 0&&e.push(gt(t));return e}static _$Eu(t,e){let o=e.attribute;return o===!1?void 0:typeof o=="string"?o:typeof t=="string"?t.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(t=>this.enableUpdating=t),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(t=>t(this))}addController(t){(this._$EO??=new Set).add(t),this.renderRoot!==void 0&&this.isConnected&&t.hostConnected?.()}removeController(t){this._$EO?.delete(t)}_$E_(){let t=new Map,e=this.constructor.elementProperties;for(let o of e.keys())this.hasOwnProperty(o)&&(t.set(o,this[o]),delete this[o]);t.size>0&&(this._$Ep=t)}createRenderRoot(){let t=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return Wt(t,this.constructor.elementStyles),t}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(t=>t.hostConnected?.())}enableUpdating(t){}disconnectedCallback(){this._$EO?.forEach(t=>t.hostDisconnected?.())}attributeChangedCallback(t,e,o){this._$AK(t,o)}_$ET(t,e){let o=this.constructor.elementProperties.get(t),r=this.constructor._$Eu(t,o);if(r!==void 0&&o.reflect===!0){let n=(o.converter?.toAttribute!==void 0?o.converter:ke).toAttribute(e,o.type);this._$Em=t,n==null?this.removeAttribute(r):this.setAttribute(r,n),this._$Em=null}}_$AK(t,e){let o=this.constructor,r=o._$Eh.get(t);if(r!==void 0&&this._$Em!==r){let n=o.getPropertyOptions(r),a=typeof n.converter=="function"?{fromAttribute:n.converter}:n.converter?.fromAttribute!==void 0?n.converter:ke;this._$Em=r;let i=a.fromAttribute(e,n.type);this[r]=i??this._$Ej?.get(r)??i,this._$Em=null}}requestUpdate(t,e,o,r=!1,n){if(t!==void 0){let a=this.constructor;if(r===!1&&(n=this[t]),o??=a.getPropertyOptions(t),!((o.hasChanged??Me)(n,e)||o.useDefault&&o.reflect&&n===this._$Ej?.get(t)&&!this.hasAttribute(a._$Eu(t,o))))return;this.C(t,e,o)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(t,e,{useDefault:o,reflect:r,wrapped:n},a){o&&!(this._$Ej??=new Map).has(t)&&(this._$Ej.set(t,a??e??this[t]),n!==!0||a!==void 0)||(this._$AL.has(t)||(this.hasUpdated||o||(e=void 0),this._$AL.set(t,e)),r===!0&&this._$Em!==t&&(this._$Eq??=new Set).add(t))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(e){Promise.reject(e)}let t=this.scheduleUpdate();return t!=null&&await t,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[r,n]of this._$Ep)this[r]=n;this._$Ep=void 0}let o=this.constructor.elementProperties;if(o.size>0)for(let[r,n]of o){let{wrapped:a}=n,i=this[r];a!==!0||this._$AL.has(r)||i===void 0||this.C(r,void 0,n,i)}}let t=!1,e=this._$AL;try{t=this.shouldUpdate(e),t?(this.willUpdate(e),this._$EO?.forEach(o=>o.hostUpdate?.()),this.update(e)):this._$EM()}catch(o){throw t=!1,this._$EM(),o}t&&this._$AE(e)}willUpdate(t){}_$AE(t){this._$EO?.forEach(e=>e.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(t)),this.updated(t)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(t){return!0}update(t){this._$Eq&&=this._$Eq.forEach(e=>this._$ET(e,this[e])),this._$EM()}updated(t){}firstUpdated(t){}};K.elementStyles=[],K.shadowRootOptions={mode:"open"},K[$e("elementProperties")]=new Map,K[$e("finalized")]=new Map,vr?.({ReactiveElement:K}),(Ue.reactiveElementVersions??=[]).push("2.1.2");var vt=globalThis,Gt=s=>s,He=vt.trustedTypes,Qt=He?He.createPolicy("lit-html",{createHTML:s=>s}):void 0,bt="$lit$",V=`lit$${Math.random().toFixed(9).slice(2)}$`,wt="?"+V,br=`<${wt}>`,re=document,Ae=()=>re.createComment(""),Te=s=>s===null||typeof s!="object"&&typeof s!="function",xt=Array.isArray,to=s=>xt(s)||typeof s?.[Symbol.iterator]=="function",yt=`[ 	
\f\r]`,_e=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,Yt=/-->/g,Zt=/>/g,te=RegExp(`>|${yt}(?:([^\\s"'>=/]+)(${yt}*=${yt}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),Jt=/'/g,Xt=/"/g,oo=/^(?:script|style|textarea|title)$/i,$t=s=>(t,...e)=>({_$litType$:s,strings:t,values:e}),d=$t(1),hs=$t(2),ms=$t(3),S=Symbol.for("lit-noChange"),u=Symbol.for("lit-nothing"),eo=new WeakMap,oe=re.createTreeWalker(re,129);function ro(s,t){if(!xt(s)||!s.hasOwnProperty("raw"))throw Error("invalid template strings array");return Qt!==void 0?Qt.createHTML(t):t}var so=(s,t)=>{let e=s.length-1,o=[],r,n=t===2?"<svg>":t===3?"<math>":"",a=_e;for(let i=0;i<e;i++){let l=s[i],c,h,p=-1,f=0;for(;f<l.length&&(a.lastIndex=f,h=a.exec(l),h!==null);)f=a.lastIndex,a===_e?h[1]==="!--"?a=Yt:h[1]!==void 0?a=Zt:h[2]!==void 0?(oo.test(h[2])&&(r=RegExp("</"+h[2],"g")),a=te):h[3]!==void 0&&(a=te):a===te?h[0]===">"?(a=r??_e,p=-1):h[1]===void 0?p=-2:(p=a.lastIndex-h[2].length,c=h[1],a=h[3]===void 0?te:h[3]==='"'?Xt:Jt):a===Xt||a===Jt?a=te:a===Yt||a===Zt?a=_e:(a=te,r=void 0);let m=a===te&&s[i+1].startsWith("/>")?" ":"";n+=a===_e?l+br:p>=0?(o.push(c),l.slice(0,p)+bt+l.slice(p)+V+m):l+V+(p===-2?i:m)}return[ro(s,n+(s[e]||"<?>")+(t===2?"</svg>":t===3?"</math>":"")),o]},Se=class s{constructor({strings:t,_$litType$:e},o){let r;this.parts=[];let n=0,a=0,i=t.length-1,l=this.parts,[c,h]=so(t,e);if(this.el=s.createElement(c,o),oe.currentNode=this.el.content,e===2||e===3){let p=this.el.content.firstChild;p.replaceWith(...p.childNodes)}for(;(r=oe.nextNode())!==null&&l.length<i;){if(r.nodeType===1){if(r.hasAttributes())for(let p of r.getAttributeNames())if(p.endsWith(bt)){let f=h[a++],m=r.getAttribute(p).split(V),y=/([.?@])?(.*)/.exec(f);l.push({type:1,index:n,name:y[2],strings:m,ctor:y[1]==="."?qe:y[1]==="?"?Fe:y[1]==="@"?Be:ne}),r.removeAttribute(p)}else p.startsWith(V)&&(l.push({type:6,index:n}),r.removeAttribute(p));if(oo.test(r.tagName)){let p=r.textContent.split(V),f=p.length-1;if(f>0){r.textContent=He?He.emptyScript:"";for(let m=0;m<f;m++)r.append(p[m],Ae()),oe.nextNode(),l.push({type:2,index:++n});r.append(p[f],Ae())}}}else if(r.nodeType===8)if(r.data===wt)l.push({type:2,index:n});else{let p=-1;for(;(p=r.data.indexOf(V,p+1))!==-1;)l.push({type:7,index:n}),p+=V.length-1}n++}}static createElement(t,e){let o=re.createElement("template");return o.innerHTML=t,o}};function se(s,t,e=s,o){if(t===S)return t;let r=o!==void 0?e._$Co?.[o]:e._$Cl,n=Te(t)?void 0:t._$litDirective$;return r?.constructor!==n&&(r?._$AO?.(!1),n===void 0?r=void 0:(r=new n(s),r._$AT(s,e,o)),o!==void 0?(e._$Co??=[])[o]=r:e._$Cl=r),r!==void 0&&(t=se(s,r._$AS(s,t.values),r,o)),t}var ze=class{constructor(t,e){this._$AV=[],this._$AN=void 0,this._$AD=t,this._$AM=e}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(t){let{el:{content:e},parts:o}=this._$AD,r=(t?.creationScope??re).importNode(e,!0);oe.currentNode=r;let n=oe.nextNode(),a=0,i=0,l=o[0];for(;l!==void 0;){if(a===l.index){let c;l.type===2?c=new le(n,n.nextSibling,this,t):l.type===1?c=new l.ctor(n,l.name,l.strings,this,t):l.type===6&&(c=new We(n,this,t)),this._$AV.push(c),l=o[++i]}a!==l?.index&&(n=oe.nextNode(),a++)}return oe.currentNode=re,r}p(t){let e=0;for(let o of this._$AV)o!==void 0&&(o.strings!==void 0?(o._$AI(t,o,e),e+=o.strings.length-2):o._$AI(t[e])),e++}},le=class s{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(t,e,o,r){this.type=2,this._$AH=u,this._$AN=void 0,this._$AA=t,this._$AB=e,this._$AM=o,this.options=r,this._$Cv=r?.isConnected??!0}get parentNode(){let t=this._$AA.parentNode,e=this._$AM;return e!==void 0&&t?.nodeType===11&&(t=e.parentNode),t}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(t,e=this){t=se(this,t,e),Te(t)?t===u||t==null||t===""?(this._$AH!==u&&this._$AR(),this._$AH=u):t!==this._$AH&&t!==S&&this._(t):t._$litType$!==void 0?this.$(t):t.nodeType!==void 0?this.T(t):to(t)?this.k(t):this._(t)}O(t){return this._$AA.parentNode.insertBefore(t,this._$AB)}T(t){this._$AH!==t&&(this._$AR(),this._$AH=this.O(t))}_(t){this._$AH!==u&&Te(this._$AH)?this._$AA.nextSibling.data=t:this.T(re.createTextNode(t)),this._$AH=t}$(t){let{values:e,_$litType$:o}=t,r=typeof o=="number"?this._$AC(t):(o.el===void 0&&(o.el=Se.createElement(ro(o.h,o.h[0]),this.options)),o);if(this._$AH?._$AD===r)this._$AH.p(e);else{let n=new ze(r,this),a=n.u(this.options);n.p(e),this.T(a),this._$AH=n}}_$AC(t){let e=eo.get(t.strings);return e===void 0&&eo.set(t.strings,e=new Se(t)),e}k(t){xt(this._$AH)||(this._$AH=[],this._$AR());let e=this._$AH,o,r=0;for(let n of t)r===e.length?e.push(o=new s(this.O(Ae()),this.O(Ae()),this,this.options)):o=e[r],o._$AI(n),r++;r<e.length&&(this._$AR(o&&o._$AB.nextSibling,r),e.length=r)}_$AR(t=this._$AA.nextSibling,e){for(this._$AP?.(!1,!0,e);t!==this._$AB;){let o=Gt(t).nextSibling;Gt(t).remove(),t=o}}setConnected(t){this._$AM===void 0&&(this._$Cv=t,this._$AP?.(t))}},ne=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(t,e,o,r,n){this.type=1,this._$AH=u,this._$AN=void 0,this.element=t,this.name=e,this._$AM=r,this.options=n,o.length>2||o[0]!==""||o[1]!==""?(this._$AH=Array(o.length-1).fill(new String),this.strings=o):this._$AH=u}_$AI(t,e=this,o,r){let n=this.strings,a=!1;if(n===void 0)t=se(this,t,e,0),a=!Te(t)||t!==this._$AH&&t!==S,a&&(this._$AH=t);else{let i=t,l,c;for(t=n[0],l=0;l<n.length-1;l++)c=se(this,i[o+l],e,l),c===S&&(c=this._$AH[l]),a||=!Te(c)||c!==this._$AH[l],c===u?t=u:t!==u&&(t+=(c??"")+n[l+1]),this._$AH[l]=c}a&&!r&&this.j(t)}j(t){t===u?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,t??"")}},qe=class extends ne{constructor(){super(...arguments),this.type=3}j(t){this.element[this.name]=t===u?void 0:t}},Fe=class extends ne{constructor(){super(...arguments),this.type=4}j(t){this.element.toggleAttribute(this.name,!!t&&t!==u)}},Be=class extends ne{constructor(t,e,o,r,n){super(t,e,o,r,n),this.type=5}_$AI(t,e=this){if((t=se(this,t,e,0)??u)===S)return;let o=this._$AH,r=t===u&&o!==u||t.capture!==o.capture||t.once!==o.once||t.passive!==o.passive,n=t!==u&&(o===u||r);r&&this.element.removeEventListener(this.name,this,o),n&&this.element.addEventListener(this.name,this,t),this._$AH=t}handleEvent(t){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,t):this._$AH.handleEvent(t)}},We=class{constructor(t,e,o){this.element=t,this.type=6,this._$AN=void 0,this._$AM=e,this.options=o}get _$AU(){return this._$AM._$AU}_$AI(t){se(this,t)}},no={M:bt,P:V,A:wt,C:1,L:so,R:ze,D:to,V:se,I:le,H:ne,N:Fe,U:Be,B:qe,F:We},wr=vt.litHtmlPolyfillSupport;wr?.(Se,le),(vt.litHtmlVersions??=[]).push("3.3.3");var Ke=(s,t,e)=>{let o=e?.renderBefore??t,r=o._$litPart$;if(r===void 0){let n=e?.renderBefore??null;o._$litPart$=r=new le(t.insertBefore(Ae(),n),n,void 0,e??{})}return r._$AI(s),r};var kt=globalThis,I=class extends K{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let t=super.createRenderRoot();return this.renderOptions.renderBefore??=t.firstChild,t}update(t){let e=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(t),this._$Do=Ke(e,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return S}};I._$litElement$=!0,I.finalized=!0,kt.litElementHydrateSupport?.({LitElement:I});var xr=kt.litElementPolyfillSupport;xr?.({LitElement:I});(kt.litElementVersions??=[]).push("4.2.2");var $r={attribute:!0,type:String,converter:ke,reflect:!1,hasChanged:Me},kr=(s=$r,t,e)=>{let{kind:o,metadata:r}=e,n=globalThis.litPropertyMetadata.get(r);if(n===void 0&&globalThis.litPropertyMetadata.set(r,n=new Map),o==="setter"&&((s=Object.create(s)).wrapped=!0),n.set(e.name,s),o==="accessor"){let{name:a}=e;return{set(i){let l=t.get.call(this);t.set.call(this,i),this.requestUpdate(a,l,s,!0,i)},init(i){return i!==void 0&&this.C(a,void 0,s,i),i}}}if(o==="setter"){let{name:a}=e;return function(i){let l=this[a];t.call(this,i),this.requestUpdate(a,l,s,!0,i)}}throw Error("Unsupported decorator location: "+o)};function L(s){return(t,e)=>typeof e=="object"?kr(s,t,e):((o,r,n)=>{let a=r.hasOwnProperty(n);return r.constructor.createProperty(n,o),a?Object.getOwnPropertyDescriptor(r,n):void 0})(s,t,e)}function E(s){return L({...s,state:!0,attribute:!1})}var ae=(s,t,e)=>(e.configurable=!0,e.enumerable=!0,Reflect.decorate&&typeof t!="object"&&Object.defineProperty(s,t,e),e);function ao(s,t){return(e,o,r)=>{let n=a=>a.renderRoot?.querySelector(s)??null;if(t){let{get:a,set:i}=typeof o=="object"?e:r??(()=>{let l=Symbol();return{get(){return this[l]},set(c){this[l]=c}}})();return ae(e,o,{get(){let l=a.call(this);return l===void 0&&(l=n(this),(l!==null||this.hasUpdated)&&i.call(this,l)),l}})}return ae(e,o,{get(){return n(this)}})}}var j={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},G=s=>(...t)=>({_$litDirective$:s,values:t}),U=class{constructor(t){}get _$AU(){return this._$AM._$AU}_$AT(t,e,o){this._$Ct=t,this._$AM=e,this._$Ci=o}_$AS(t,e){return this.update(t,e)}update(t,e){return this.render(...e)}};var{I:_r}=no,io=s=>s;var co=s=>s.strings===void 0,lo=()=>document.createComment(""),ce=(s,t,e)=>{let o=s._$AA.parentNode,r=t===void 0?s._$AB:t._$AA;if(e===void 0){let n=o.insertBefore(lo(),r),a=o.insertBefore(lo(),r);e=new _r(n,a,s,s.options)}else{let n=e._$AB.nextSibling,a=e._$AM,i=a!==s;if(i){let l;e._$AQ?.(s),e._$AM=s,e._$AP!==void 0&&(l=s._$AU)!==a._$AU&&e._$AP(l)}if(n!==r||i){let l=e._$AA;for(;l!==n;){let c=io(l).nextSibling;io(o).insertBefore(l,r),l=c}}}return e},Q=(s,t,e=s)=>(s._$AI(t,e),s),Ar={},de=(s,t=Ar)=>s._$AH=t,po=s=>s._$AH,Ve=s=>{s._$AR(),s._$AA.remove()};var uo=G(class extends U{constructor(){super(...arguments),this.key=u}render(s,t){return this.key=s,t}update(s,[t,e]){return t!==this.key&&(de(s),this.key=t),e}});var Ge="/run-once",_t=["automations","history","letters","breakers","webhooks"];function ho(){return`${location.pathname}/`.startsWith(`${Ge}/`)}function Ee(){let[s,t]=location.pathname.slice(Ge.length+1).split("/"),e=[...new URLSearchParams(location.search)].filter(([,n])=>n),o=Object.fromEntries(e),r=_t.find(n=>n===s);return r?{tab:r,id:t||void 0,params:o}:{tab:"automations",params:o}}function P(s,t={}){let e=Object.entries(t).filter(o=>!!o[1]);return`${Ge}/${s}${e.length?"?":""}${new URLSearchParams(e).toString()}`}function pe(s,t){return`${Ge}/${s}/${t}`}function Pe({tab:s,params:t},e){let o=P(s,{...t,page:void 0,as_of:void 0,...e});history.replaceState(history.state,"",o),window.dispatchEvent(new CustomEvent("location-changed",{detail:{replace:!0}}))}function M({params:s},t){return/^[1-9]\d{0,6}$/.test(s.page??"")?(Number(s.page)-1)*t:0}function mo({entity_id:s,item_id:t}){let e=t?`edit/${encodeURIComponent(t)}`:`show/${s}`;return`/config/${H(s)}/${e}`}function fo({entity_id:s,item_id:t,run_id:e}){return!s||!t||!e?void 0:`${`/config/${H(s)}/trace/${encodeURIComponent(t)}`}?run_id=${encodeURIComponent(e)}`}function H(s){return s.startsWith("script.")?"script":"automation"}var Qe=class{constructor(t,e){this.hass=t;this.locale=e}ask(t,e){return this.send(`run_once/${t}`,e)}createCloudAddress(t){return this.send("cloud/cloudhook/create",{webhook_id:t})}resetBreaker(t){return this.callAction("reset_breaker",{breaker:t})}async changeSettings(t,e){let{errors:o}=await this.ask("settings",{entity_id:t,changes:e,save:!0}),[r]=Object.values(o);if(r)throw Object.assign(new Error,r)}get userId(){return this.hass.user?.id}automation(t,e){return this.send("call_service",{domain:"automation",service:t,service_data:e})}async editAutomation(t,e,o){try{return await this.hass.callApi(t,`config/automation/config/${e}`,o),!0}catch(r){let{status_code:n,body:a}=r;if(n===404||n===500)return!1;throw new Error(a?.message,{cause:r})}}async texts(t){let e=await this.hass.loadBackendTranslation(t,"run_once");return(o,r)=>e(`component.run_once.${t}.${o}`,r)}async actionNames(){let t=await this.hass.loadBackendTranslation("services");return e=>t(`component.${e.replace(".",".services.")}.name`)}stateText(t,e){let o=this.hass.states[t];return o?this.hass.formatEntityState(o,e):e}async hasTrace({entity_id:t,item_id:e,run_id:o}){if(!e)return!1;let r={domain:H(t),item_id:e};return(await this.send("trace/list",r)).some(a=>a.run_id===o)}async explain(t){let e=t;return e.message?e.translation_domain!=="run_once"||!e.translation_key?e.message:(await this.texts("exceptions"))(`${e.translation_key}.message`,e.translation_placeholders)||e.message:this.locale.t("lost")}callAction(t,e){return this.send("call_service",{domain:"run_once",service:t,service_data:e})}send(t,e){return this.hass.connection.sendMessagePromise({type:t,...e})}};function go(s,t){return s?.locale!==t.locale||s.config!==t.config||s.user!==t.user}function k(s,t){customElements.get(s)||customElements.define(s,t)}var yo={"offer.title":"No phone is told when something fails","offer.text":"Choose a phone, and it hears when an automation cannot finish.","offer.phone":"Phone","offer.make":"Alert this phone","offer.alias":"Run Once alert","offer.made":"The alert is set up, and a test is on its way to {name}.","offer.edit":"Edit the alert","offer.off":"Your alert “{name}” is switched off.","offer.switch_on":"Switch it on","offer.no_phone":"Sign in to the Home Assistant app on your phone, and come back here. For an email or another kind of message, use the blueprint “Run Once: dead letter alert”.","offer.blueprints":"Open the blueprints","offer.yaml":"Home Assistant's editor cannot save automations in this home. Add this to your automations in YAML, and reload them:"};var vo={"automations.none":"There are no automations yet.","automations.create":"Create one under Settings. It will then be here, with a switch that protects it.","automation.gone":"This automation or script no longer exists.","start.title":"Start with one automation that matters","start.text":"Turn on its switch. Run Once then stops its duplicates, retries what fails, and tells you when something did not happen. You need not edit it, and the switch undoes it.","protect.named":"Protect {title}",protected:"Protected","protected.not":"Not protected","protected.by_steps":"Protected by its own steps or its blueprint","protected.by_trigger":"Protected by its trigger, with the default settings","protected.no_id":"It has no id, so it cannot be protected. Add an id to its YAML, and reload.","protected.later":"Protected when it runs again","cannot_run.off":"Switched off","cannot_run.off.text":"This automation is switched off in Home Assistant, so it does not run.","cannot_run.invalid":"Has an error","cannot_run.invalid.text":"Home Assistant cannot load it, so it does not run. Open it to see the error.","all.select":"Select all","all.count":"{count} in this list","all.on.title":["Protect 1 more?","Protect these {count}?"],"all.on.text":"Leave out what fires many times a second, since each run is written to the disk.","all.on.yes":"Protect","all.off.title":"Stop protecting these {count}?","all.off.text":"Their retries end. Their settings are kept.","all.off.yes":"Stop protecting",last_30_days:"Last 30 days",today:"Today","tally.none":"No runs","tally.done":["1 done","{count} done"],"tally.failed":["1 failed or in doubt","{count} failed or in doubt"],"tally.other":["1 other","{count} others"]};var bo={"breakers.none":"No breakers","breakers.none.hint":"A breaker stops an automation for a while after several failures in a row. Ask for one in the automation's settings.","state.closed":"Closed: work passes","state.open":"Open: work is stopped","state.half_open":"Half open: the next run is a test","state.paused":"Paused",failures:["1 failure","{count} failures"],next_probe:"next test {time}",reset:"Reset",pause:"Pause",resume:"Resume"};var wo={"diagnose.title":"Does it run twice?","diagnose.again":"Check again","diagnose.nothing":"Its recent runs show no repeat.","finding.times":["seen once","seen {count} times"],"cure.apply":"Apply the cure",compare:"Compare the two",run:"Run {number}"};var xo={"card.description":"Counts of dead letters, waiting work and duplicates, and the breakers that stop work.","card.more":["and 1 more","and {count} more"],automations:"Automations",history:"History",letters:"Dead letters",breakers:"Breakers",webhooks:"Webhooks",waiting:"Waiting",duplicates:"Duplicates",loading:"Loading…",back:"Back",cancel:"Cancel",dismiss:"Dismiss",lost:"The connection was lost before the answer came. Check the result before you try again.","problem.closed":"Run Once is not running. It is starting or reloading, or it has been disabled.","problem.disconnected":"There is no connection to Home Assistant.","problem.unreachable":"Run Once cannot reach its database.","problem.disk_full":"The disk of Run Once's database is full.","problem.read_only":"Run Once cannot write to its database.","problem.damaged":"Run Once's database is damaged.","problem.no_driver":"Run Once cannot install its PostgreSQL driver.","problem.moving":"Run Once cannot move its records out of the old database.","problem.wrong_password":"PostgreSQL refuses Run Once's password.","problem.newer":"Run Once's database is from a newer release.","problem.replaced":"Run Once's database has lost its records.",outage:"Some events, such as those with a key of yours, wait until it is back.","open.automation":"Open automation","open.script":"Open script","open.trace":"Open trace","open.repairs":"Open Repairs","open.breakers":"Show the breakers","open.history":"Show its history","search.key":"Search names, devices and errors","search.name":"Search by name",no_match:"Nothing matches.","scope.all":"All automations",reason:"Cause","reason.all":"All causes",outcome:"Result","outcome.all":"All results","page.range":"{from}–{to} of {total}","page.first":"First page","page.previous":"Previous page","page.next":"Next page","page.last":"Last page",attempts:"Attempts",automation:"Automation",context:"Context",data:"Data",differs:"differs",digest:"Data hash",error:"Error",latest_error:"Latest error",repeats:"A replay repeats",first_error:"First error",instance:"Instance",key:"Key",mode:"Mode",payload:"Event data","payload.cut":"The data is cut short here. The action run_once.list_dead_letters gives all of it.",script:"Script",step:"Step","step.at":"{action} (step {place})",time:"Time",trigger:"Trigger",trigger_id:"Trigger ID"};var $o={"history.none":"Nothing has run yet.","history.none.hint":"Each run of a protected automation will be here.","history.limits":"The history keeps 30 days, and 100,000 operations at most.","operation.gone":"This operation is not in the history.","attempts.count":["1 attempt","{count} attempts"],"duplicates.count":["1 duplicate","{count} duplicates"],"outcome.done":"Done","outcome.running":"Running","outcome.waiting":"Waiting","outcome.failed":"Failed","outcome.in_doubt":"In doubt","outcome.expired":"Too late","outcome.rejected":"Rejected","outcome.bad_key":"Bad key","outcome.conflict":"Conflict","outcome.undeliverable":"Could not start","outcome.resolved":"Marked done","outcome.cancelled":"Cancelled","outcome.discarded":"Discarded","outcome.replaced":"Replaced","outcome.switched_off":"Switched off","outcome.timed_out":"Timed out","outcome.released":"Nothing to do","outcome.moved":"Moved",timeline:"Timeline","timeline.none":"The history has no steps for it.",arrived:"The event arrived","attempt.number":"Attempt {number}","result.done":"Done","result.sent":"Sent to the device","result.failed":"Failed","result.in_doubt":"In doubt","result.unavailable":"Its target was unavailable","result.ignored":"Failed, and the run went on","result.expired":"Too late, so it was left out","result.dropped":"Not started, because it was already running","result.timed_out":"Timed out","result.replaced":"A newer command took over","duplicate.stopped":"A duplicate was stopped","duplicate.different":"It carried other data. If these were two real events, the key must tell them apart.","duplicate.first":"First","duplicate.this":"Duplicate","duplicates.more":["1 other duplicate was stopped","{count} other duplicates were stopped"],"waiting.due":"Goes on at {time}","waiting.deadline":"Gives up at {time}","waits_for.retry":"Waiting for its next attempt","waits_for.outage":"Waiting for its destination to work again","waits_for.turn":"Waiting for its turn","waits_for.breaker":"Waiting for its breaker","waits_for.entity":"Waiting for a device","waits_for.wait":"In a delay or a wait","history.recent":"Recent runs","history.since":"From","history.until":"To","duplicates.any":"All runs","duplicates.only":"With duplicates",reply:"The server's answer",started:"This started the run","started.manual":"Run by hand","started.action":"Called by an action","started.conversation":"A sentence to Assist","started.dead_letters":"New dead letters","started.device":"Device","started.event":"Event","started.file":"A new file","started.homeassistant":"Home Assistant","started.item":"An imported item","started.mqtt":"MQTT message","started.persistent_notification":"Notification","started.sun":"Sun","started.tag":"Tag scanned","started.template":"Template","started.time":"Time","started.time_pattern":"Time pattern","started.webhook":"Webhook","moment.sunrise":"sunrise","moment.sunset":"sunset","moment.start":"start","moment.end":"end","moment.shutdown":"shutdown","moment.finished":"finished","trigger.for":"{change}, for {duration}","step_name.wait":"Wait","step_name.fire an event":"Fire an event","step_name.send a message":"Send a message","step_name.send a request":"Send a request","step_name.run a command":"Run a command","step_name.run a script":"Run a script",stopped:"Stopped","stopped.same_key":"An earlier event had the same key.","stopped.same_event":"The same event had already come.","stopped.window":"It repeated an event from just before.","stopped.period":"The automation has already run in this period.","stopped.cooldown":"It came during the cooldown after a run.","stopped.returned":"The device only came back after being unavailable.","stopped.dropout":"The device only became unavailable.","stopped.two_triggers":"Two triggers fired for one event.","stopped.caught_up":"The event had already been made up for after a restart.","stopped.in_doubt":"An earlier event with its key is in doubt, and waits for your answer.","stopped.conflict":"An earlier event had the same key and other data.","stopped.until":"Such events are stopped until {time}.","duplicate.named":"Stopped: {event}"};var ko={letter:"This was not done","letters.none":"No dead letters","letters.none.hint":"Work that fails for good, or that may not have happened, waits here for you.","letters.count":["1 dead letter","{count} dead letters"],"letters.show_all":"Show all {count}",retrying:"Retrying","retrying.hint":"Run Once is still trying it by itself.","meaning.failed":"It failed, and the failed step took no effect.","meaning.in_doubt":"A step began, and nobody knows whether it took effect. Check for yourself, then answer.","meaning.expired":"Its time ran out before it could be done.","meaning.rejected":"Its breaker did not let it through.","meaning.bad_key":"The event gave no usable key, so nothing acted.","meaning.conflict":"Its key had been used with another payload, so nothing acted.","meaning.undeliverable":"Its automation could not be started again.","obstacle.missing":"Its automation or script no longer exists, or is not valid.","obstacle.unknown_internals":"Run Once cannot steer the runs of this Home Assistant version.","obstacle.off":"Its automation is switched off.","obstacle.conditions":"The conditions of its automation no longer hold.","obstacle.mode":"Its automation or script was already running, and its mode allows no more.","obstacle.error":"Its run failed before it reached the claim.","obstacle.stopped":"Its run ended before it reached the claim.","doubt.question":"Did it happen?","doubt.happened":"It happened","doubt.happened.effect":"Marks it done. Nothing runs.","doubt.happened.resume":"Marks this step done, and runs the steps after it.","doubt.not":"It did not: do it now","doubt.not.effect":"Runs it from this step on, and skips the automation's conditions.","doubt.not.restart":"It cannot go on from this step, so it starts again and repeats the steps that were done. It skips the automation's conditions.","doubt.forget":"Forget it",replay:"Replay",resolve:"Mark done",discard:"Discard",force:"Force replay","all.replay":"Replay all","all.resolve":"Mark all done","all.discard":"Discard all","confirm.replay":["Replay this dead letter?","Replay {count} dead letters?"],"confirm.resolve":["Mark this dead letter done?","Mark {count} dead letters done?"],"confirm.discard":["Discard this dead letter?","Discard {count} dead letters?"],"confirm.force":["Force the replay of this dead letter?","Force the replay of {count} dead letters?"],"explain.replay":"The saved event goes through its automation again. Steps that are done are not repeated.","explain.resolve":"This records that the work did happen. Nothing runs, and the saved event is deleted.","explain.discard":"The work is given up, and the saved event is deleted. This cannot be undone.","explain.force":"A forced replay skips the automation's conditions. It also runs if the work has been done or replaced since. If finished steps have been edited, it repeats them.","warn.in_doubt":"These may have taken effect. Those that could act twice are left, and you are asked about them next.","force.in_doubt":"This may act twice. Force it only if you have checked that the work did not happen.","force.replaced":"This carries out an old command after a newer one, and may undo it.","force.pair":"This makes the failed call, and then the calls that followed it a second time.","force.touched":"This may undo what a person or an automation has done since.","force.done_since":"The work has been done, so this will act twice.","force.conditions":"The conditions do not hold now. Force it only if the work is still wanted.","replay.running":["Running…","Replaying: {ended} of {count} have ended."],"replay.done":["It ran, and is done.","{count} ran, and are done."],"replay.setback":"It failed again, and is being retried: {error}","replay.closed":["1 letter was closed in another way.","{count} letters were closed in another way."],"replay.failed":["1 letter is still not done: {error}","{count} letters are still not done. For example: {error}"],"done.resolve":["1 letter marked done.","{count} letters marked done."],"done.discard":["1 letter discarded.","{count} letters discarded."],"skipped.replay":["1 letter was not replayed.","{count} letters were not replayed."],"skipped.resolve":["1 letter was not marked done.","{count} letters were not marked done."],"skipped.discard":["1 letter was not discarded.","{count} letters were not discarded."],"why.unknown":"The record no longer exists.","why.closed":"The work had already been done or discarded.","why.in_progress":"An attempt is under way or waiting.","why.not_replayable":"No trigger was saved, so there is nothing to replay. Send the event again yourself.","why.breaker":"The breaker is open or paused. Reset or resume it first.","why.in_doubt":"The work may have taken effect, and there is no verification to tell.","why.replaced":"A newer command has been given for the same subject.","why.pair":"A later step may have undone the failed step, so these calls would be made again:","why.touched":"Since then, these have been changed or have got another command:","why.done_since":"The same key has been done since."};var _o={settings:"Settings","settings.hint":"None is needed. An empty field has its default.","settings.advanced":"Advanced","settings.undo":"Undo changes","settings.unsaved":"Not saved yet.","settings.saved":"Saved.","settings.refused":"Not saved. Correct the marked fields.","key.hint":"A template that gives the same value for two events that are the same. Without one, Run Once goes by the trigger.","key.example":"For example: {example}","key.result":"For the last event ({at}), the key is: {value}","key.failed":"The last event ({at}) would not have run.","key.untried":"There is no recent event to try this key on. After the next, its result shows here.","key.fixed":"Every event has this same key, so one runs and all others are ignored until the key is forgotten. A cooldown does that more simply.","script.none":"Nothing","period.none":"No limit","period.hour":"Hour","period.day":"Day","period.week":"Week","period.month":"Month",unit:"Unit","unit.seconds":"seconds","unit.minutes":"minutes","unit.hours":"hours","unit.days":"days","unit.forever":"forever",save:"Save",save_and_protect:"Save and protect"};var Ao={"webhooks.none":"No webhooks","webhooks.none.hint":"A webhook is an address at which another service tells your home that something happened. Give an automation the trigger “Webhook with an answer”, and its address will be here.","webhooks.secret":"Paste an address into the service that should start the automation. Keep it private: whoever knows it can send to it.","webhook.off":"Switched off","webhook.invalid":"Not working: the automation has a mistake","webhook.forwards":"Forwards to {to}","webhook.local":"From your own network only","webhook.anywhere":"From anywhere","webhook.signed":"The sender needs the secret","webhook.unsigned":"No secret is needed","webhook.no_url":"This is the address in your browser, and the sender may not reach it. Set the right one under Settings > System > Network.","webhook.no_cloud":"Or sign in to Home Assistant Cloud, which can give this webhook an address.","webhook.cloud":"Address through Home Assistant Cloud","webhook.cloud.create":"Get an address from Home Assistant Cloud","webhook.quiet":"No event has come since Home Assistant started.","webhook.taken":"Last event: {time}.","webhook.refused":"Last turned away: {time}.","webhook.refusal.unknown":"It came from outside your network. To allow that, switch off “Local senders only” in the automation.","webhook.refusal.unsigned":"It came without the secret. Enter the secret in the sending service. If it is there already, fill in “Header with the secret” in the automation.","webhook.refusal.wrong_signature":"Its secret did not match. Enter the same secret in the automation and in the sending service.","webhook.refusal.stale_signature":"It was signed too long ago. Check the clocks of Home Assistant and of the sender.","webhook.refusal.bad_body":"Its content could not be read. The sender was told why.","webhook.refusal.too_large":"It was larger than 1 MB.","webhook.refusal.too_slow":"It took too long to arrive.",address:"Address",copy:"Copy",copied:"Copied"};var At={...yo,...vo,...bo,...wo,...xo,...$o,...ko,..._o,...Ao};var To={"offer.title":"Ningún teléfono recibe aviso cuando algo falla","offer.text":"Elige un teléfono, y recibirá un aviso cuando una automatización no pueda terminar.","offer.phone":"Teléfono","offer.make":"Avisar a este teléfono","offer.alias":"Alerta de Run Once","offer.made":"La alerta está lista, y una prueba va de camino a {name}.","offer.edit":"Editar la alerta","offer.off":"Tu alerta «{name}» está desactivada.","offer.switch_on":"Activarla","offer.no_phone":"Inicia sesión en la aplicación de Home Assistant en tu teléfono, y vuelve aquí. Para un correo u otro tipo de mensaje, usa el plano «Run Once: dead letter alert».","offer.blueprints":"Abrir los planos","offer.yaml":"El editor de Home Assistant no puede guardar automatizaciones en esta casa. Añade esto a tus automatizaciones en YAML, y recárgalas:"};var So={"automations.none":"Todavía no hay automatizaciones.","automations.create":"Crea una en Configuración. Después aparecerá aquí, con un interruptor para protegerla.","automation.gone":"Esta automatización o este script ya no existe.","start.title":"Empieza por una automatización importante","start.text":"Activa su interruptor. Run Once detendrá sus duplicados, reintentará lo que falle y te avisará cuando algo no se haya hecho. No hace falta editarla, y el interruptor lo deshace.","protect.named":"Proteger {title}",protected:"Con protección","protected.not":"Sin protección","protected.by_steps":"Con la protección de sus propios pasos o de su plano","protected.by_trigger":"Con la protección de su desencadenante y los ajustes predeterminados","protected.no_id":"No tiene id, así que no se puede proteger. Añade un id a su YAML y recarga.","protected.later":"Con protección cuando vuelva a funcionar","cannot_run.off":"Desactivada","cannot_run.off.text":"Esta automatización está desactivada en Home Assistant, así que no se ejecuta.","cannot_run.invalid":"Tiene un error","cannot_run.invalid.text":"Home Assistant no puede cargar su configuración, así que no se ejecuta. El editor muestra el error.","all.select":"Seleccionar todo","all.count":"{count} en esta lista","all.on.title":["¿Proteger 1 más?","¿Proteger estas {count}?"],"all.on.text":"Deja fuera lo que se dispara muchas veces por segundo, ya que cada ejecución se escribe en el disco.","all.on.yes":"Proteger","all.off.title":"¿Dejar de proteger estas {count}?","all.off.text":"Sus reintentos terminan. Sus ajustes se conservan.","all.off.yes":"Dejar de proteger",last_30_days:"Últimos 30 días",today:"Hoy","tally.none":"Sin ejecuciones","tally.done":["1 hecha","{count} hechas"],"tally.failed":["1 fallida o en duda","{count} fallidas o en duda"],"tally.other":["1 con otro resultado","{count} con otro resultado"]};var Eo={"breakers.none":"No hay disyuntores","breakers.none.hint":"Un disyuntor detiene un rato una automatización tras varios fallos seguidos. Pide uno en los ajustes de la automatización.","state.closed":"Cerrado: el trabajo pasa","state.open":"Abierto: el trabajo se detiene","state.half_open":"Semiabierto: la próxima ejecución es una prueba","state.paused":"En pausa",failures:["1 fallo","{count} fallos"],next_probe:"próxima prueba: {time}",reset:"Restablecer",pause:"Pausar",resume:"Reanudar"};var Po={"diagnose.title":"¿Se ejecuta dos veces?","diagnose.again":"Revisar","diagnose.nothing":"Sus últimas ejecuciones no muestran ninguna repetición.","finding.times":["visto 1 vez","visto {count} veces"],"cure.apply":"Aplicar la solución",compare:"Comparar las dos",run:"Ejecución {number}"};var Co={"card.description":"Cuenta las cartas muertas, el trabajo en espera y los duplicados, y muestra los disyuntores que detienen trabajo.","card.more":["y 1 más","y {count} más"],automations:"Automatizaciones",history:"Historial",letters:"Cartas muertas",breakers:"Disyuntores",webhooks:"Webhooks",waiting:"En espera",duplicates:"Duplicados",loading:"Cargando…",back:"Atrás",cancel:"Cancelar",dismiss:"Cerrar",lost:"La conexión se perdió antes de la respuesta. Comprueba el resultado antes de volver a intentarlo.","problem.closed":"Run Once no está en marcha. Se está iniciando o recargando, o se ha deshabilitado.","problem.disconnected":"No hay conexión con Home Assistant.","problem.unreachable":"Run Once no puede acceder a su base de datos.","problem.disk_full":"El disco de la base de datos de Run Once está lleno.","problem.read_only":"Run Once no puede escribir en su base de datos.","problem.damaged":"La base de datos de Run Once está dañada.","problem.no_driver":"Run Once no puede instalar su controlador de PostgreSQL.","problem.moving":"Run Once no puede trasladar sus registros desde la base de datos anterior.","problem.wrong_password":"PostgreSQL rechaza la contraseña de Run Once.","problem.newer":"La base de datos de Run Once es de una versión más reciente.","problem.replaced":"La base de datos de Run Once ha perdido sus registros.",outage:"Algunos eventos, como los que tienen una clave tuya, esperan hasta que vuelva.","open.automation":"Abrir la automatización","open.script":"Abrir el script","open.trace":"Abrir la traza","open.repairs":"Abrir Reparaciones","open.breakers":"Ver los disyuntores","open.history":"Ver su historial","search.key":"Buscar nombres, dispositivos y errores","search.name":"Buscar por nombre",no_match:"Nada coincide.","scope.all":"Origen: todos",reason:"Causa","reason.all":"Causa: todas",outcome:"Resultado","outcome.all":"Estado: todos","page.range":"{from}–{to} de {total}","page.first":"Primera página","page.previous":"Página anterior","page.next":"Página siguiente","page.last":"Última página",attempts:"Intentos",automation:"Automatización",context:"Contexto",data:"Datos",differs:"difiere",digest:"Hash de datos",error:"Error",latest_error:"Último error",repeats:"Un reenvío repite",first_error:"Primer error",instance:"Instancia",key:"Clave",mode:"Modo",payload:"Datos del evento","payload.cut":"Aquí los datos están recortados. La acción run_once.list_dead_letters los da completos.",script:"Script",step:"Paso","step.at":"{action} (paso {place})",time:"Hora",trigger:"Desencadenante",trigger_id:"ID del desencadenante"};var Ro={"history.none":"Todavía no se ha ejecutado nada.","history.none.hint":"Aquí aparecerá cada ejecución de una automatización protegida.","history.limits":"El historial guarda 30 días, y 100.000 operaciones como máximo.","operation.gone":"Esta operación no está en el historial.","attempts.count":["1 intento","{count} intentos"],"duplicates.count":["1 duplicado","{count} duplicados"],"outcome.done":"Hecha","outcome.running":"En curso","outcome.waiting":"En espera","outcome.failed":"Fallida","outcome.in_doubt":"En duda","outcome.expired":"Caducada","outcome.rejected":"Rechazada","outcome.bad_key":"Clave no válida","outcome.conflict":"Conflicto","outcome.undeliverable":"No se inició","outcome.resolved":"Marcada como hecha","outcome.cancelled":"Cancelada","outcome.discarded":"Descartada","outcome.replaced":"Sustituida","outcome.switched_off":"Desactivada","outcome.timed_out":"Espera agotada","outcome.released":"Nada que hacer","outcome.moved":"Trasladada",timeline:"Cronología","timeline.none":"El historial no tiene sus pasos.",arrived:"Llegó el evento","attempt.number":"Intento {number}","result.done":"Hecho","result.sent":"Enviado al dispositivo","result.failed":"Falló","result.in_doubt":"En duda","result.unavailable":"Su objetivo no estaba disponible","result.ignored":"Falló, y la ejecución siguió","result.expired":"Demasiado tarde, así que se omitió","result.dropped":"No se inició porque ya estaba en marcha","result.timed_out":"Se agotó la espera","result.replaced":"Lo sustituyó una orden más reciente","duplicate.stopped":"Se detuvo un duplicado","duplicate.different":"Traía otros datos. Si eran dos eventos reales, la clave debe distinguirlos.","duplicate.first":"Primero","duplicate.this":"Duplicado","duplicates.more":["Se detuvo otro duplicado","Se detuvieron otros {count} duplicados"],"waiting.due":"Continúa: {time}","waiting.deadline":"Se rinde: {time}","waits_for.retry":"Espera su próximo intento","waits_for.outage":"Espera a que su destino vuelva a funcionar","waits_for.turn":"Espera su turno","waits_for.breaker":"Espera a su disyuntor","waits_for.entity":"Espera a un dispositivo","waits_for.wait":"En un retardo o una espera","history.recent":"Ejecuciones recientes","history.since":"Desde","history.until":"Hasta","duplicates.any":"Todas las ejecuciones","duplicates.only":"Con duplicados",reply:"Respuesta del servidor",started:"Esto inició la ejecución","started.manual":"Ejecución manual","started.action":"Llamada de una acción","started.conversation":"Una frase a Assist","started.dead_letters":"Nuevas cartas muertas","started.device":"Dispositivo","started.event":"Evento","started.file":"Un archivo nuevo","started.homeassistant":"Home Assistant","started.item":"Un elemento importado","started.mqtt":"Mensaje MQTT","started.persistent_notification":"Notificación","started.sun":"Sol","started.tag":"Etiqueta escaneada","started.template":"Plantilla","started.time":"Hora","started.time_pattern":"Patrón de tiempo","started.webhook":"Webhook","moment.sunrise":"amanecer","moment.sunset":"atardecer","moment.start":"inicio","moment.end":"fin","moment.shutdown":"apagado","moment.finished":"terminó","trigger.for":"{change}, durante {duration}","step_name.wait":"Esperar","step_name.fire an event":"Lanzar un evento","step_name.send a message":"Enviar un mensaje","step_name.send a request":"Enviar una petición","step_name.run a command":"Ejecutar un comando","step_name.run a script":"Ejecutar un script",stopped:"Detenido","stopped.same_key":"Un evento anterior tenía la misma clave.","stopped.same_event":"Ese mismo evento ya había llegado.","stopped.window":"Repetía un evento de justo antes.","stopped.period":"La automatización ya se ejecutó en este periodo.","stopped.cooldown":"Llegó durante la pausa que sigue a una ejecución.","stopped.returned":"El dispositivo solo volvió tras no estar disponible.","stopped.dropout":"El dispositivo solo dejó de estar disponible.","stopped.two_triggers":"Dos desencadenantes saltaron por un solo evento.","stopped.caught_up":"El evento ya se había recuperado tras un reinicio.","stopped.in_doubt":"Un evento anterior con su clave está en duda y espera tu respuesta.","stopped.conflict":"Un evento anterior tenía la misma clave y otros datos.","stopped.until":"Estos eventos se detienen hasta: {time}.","duplicate.named":"Detenido: {event}"};var Oo={letter:"Esto no se hizo","letters.none":"No hay cartas muertas","letters.none.hint":"Aquí te espera el trabajo que falla del todo o que quizá no se hizo.","letters.count":["1 carta muerta","{count} cartas muertas"],"letters.show_all":"Ver las {count}",retrying:"Reintentando","retrying.hint":"Run Once sigue intentándolo por su cuenta.","meaning.failed":"Falló, y el paso fallido no tuvo efecto.","meaning.in_doubt":"Un paso empezó y no se sabe si tuvo efecto. Compruébalo y después responde.","meaning.expired":"Se acabó su plazo antes de que pudiera hacerse.","meaning.rejected":"Su disyuntor no la dejó pasar.","meaning.bad_key":"El evento no dio una clave válida, así que no se actuó.","meaning.conflict":"Su clave ya se había usado con otro contenido, así que no se actuó.","meaning.undeliverable":"No se pudo volver a iniciar su automatización.","obstacle.missing":"Su automatización o script ya no existe, o no es válido.","obstacle.unknown_internals":"Run Once no puede dirigir las ejecuciones de esta versión de Home Assistant.","obstacle.off":"Su automatización está desactivada.","obstacle.conditions":"Las condiciones de su automatización ya no se cumplen.","obstacle.mode":"Su automatización o script ya estaba en marcha, y su modo no admite más.","obstacle.error":"Su ejecución falló antes de reclamar la clave.","obstacle.stopped":"Su ejecución terminó antes de reclamar la clave.","doubt.question":"¿Se hizo?","doubt.happened":"Sí, se hizo","doubt.happened.effect":"La marca como hecha. No se ejecuta nada.","doubt.happened.resume":"Marca este paso como hecho y ejecuta los siguientes.","doubt.not":"No se hizo: hazlo ahora","doubt.not.effect":"La ejecuta desde este paso y se salta las condiciones de la automatización.","doubt.not.restart":"No puede seguir desde este paso, así que empieza de nuevo y repite los pasos ya hechos. Se salta las condiciones de la automatización.","doubt.forget":"Olvídalo",replay:"Reenviar",resolve:"Marcar hecha",discard:"Descartar",force:"Forzar el reenvío","all.replay":"Reenviar todas","all.resolve":"Marcar todas hechas","all.discard":"Descartar todas","confirm.replay":["¿Reenviar esta carta muerta?","¿Reenviar {count} cartas muertas?"],"confirm.resolve":["¿Marcar esta carta muerta como hecha?","¿Marcar {count} cartas muertas como hechas?"],"confirm.discard":["¿Descartar esta carta muerta?","¿Descartar {count} cartas muertas?"],"confirm.force":["¿Forzar el reenvío de esta carta muerta?","¿Forzar el reenvío de {count} cartas muertas?"],"explain.replay":"El evento guardado vuelve a pasar por su automatización. Los pasos ya hechos no se repiten.","explain.resolve":"Así queda registrado que el trabajo sí se hizo. No se ejecuta nada y el evento guardado se elimina.","explain.discard":"Se renuncia al trabajo y el evento guardado se elimina. No se puede deshacer.","explain.force":"Un reenvío forzado se salta las condiciones de la automatización. También se ejecuta si el trabajo ya se hizo o se sustituyó. Si se han editado pasos ya hechos, los repite.","warn.in_doubt":"Puede que ya hayan tenido efecto. Las que podrían actuar dos veces se dejan, y después se te pregunta por ellas.","force.in_doubt":"Esto puede actuar dos veces. Fuérzalo solo si has comprobado que el trabajo no se hizo.","force.replaced":"Esto ejecuta una orden antigua después de otra más reciente, y puede deshacerla.","force.pair":"Esto hace la llamada fallida, y después repite las llamadas que la siguieron.","force.touched":"Esto puede deshacer lo que una persona o una automatización ha hecho desde entonces.","force.done_since":"El trabajo ya se hizo, así que esto actuará dos veces.","force.conditions":"Ahora las condiciones no se cumplen. Fuérzalo solo si el trabajo todavía hace falta.","replay.running":["En curso…","Reenviando: han terminado {ended} de {count}."],"replay.done":["Se ejecutó y está hecha.","{count} se ejecutaron y están hechas."],"replay.setback":"Volvió a fallar y se está reintentando: {error}","replay.closed":["1 carta se cerró de otro modo.","{count} cartas se cerraron de otro modo."],"replay.failed":["1 carta sigue sin hacerse: {error}","{count} cartas siguen sin hacerse. Por ejemplo: {error}"],"done.resolve":["1 carta marcada como hecha.","{count} cartas marcadas como hechas."],"done.discard":["1 carta descartada.","{count} cartas descartadas."],"skipped.replay":["1 carta no se reenvió.","{count} cartas no se reenviaron."],"skipped.resolve":["1 carta no se marcó como hecha.","{count} cartas no se marcaron como hechas."],"skipped.discard":["1 carta no se descartó.","{count} cartas no se descartaron."],"why.unknown":"El registro ya no existe.","why.closed":"El trabajo ya se había hecho o descartado.","why.in_progress":"Hay un intento en curso o en espera.","why.not_replayable":"No se guardó el desencadenante, así que no hay nada que reenviar. Vuelve a enviar tú el evento.","why.breaker":"El disyuntor está abierto o en pausa. Restablécelo o reanúdalo primero.","why.in_doubt":"El trabajo puede haber tenido efecto, y no hay verificación que lo aclare.","why.replaced":"Se ha dado una orden más reciente para el mismo asunto.","why.pair":"Un paso posterior pudo deshacer el paso fallido, así que se repetirían estas llamadas:","why.touched":"Desde entonces, esto ha cambiado o ha recibido otra orden:","why.done_since":"La misma clave se ha completado desde entonces."};var Lo={settings:"Ajustes","settings.hint":"Ninguno es necesario. Un campo vacío usa su valor predeterminado.","settings.advanced":"Avanzado","settings.undo":"Deshacer los cambios","settings.unsaved":"Aún sin guardar.","settings.saved":"Guardado.","settings.refused":"No se ha guardado. Corrige los campos marcados.","key.hint":"Una plantilla que da el mismo valor para dos eventos iguales. Sin ella, Run Once se guía por el desencadenante.","key.example":"Por ejemplo: {example}","key.result":"Para el último evento ({at}), la clave es: {value}","key.failed":"El último evento ({at}) no se habría ejecutado.","key.untried":"No hay ningún evento reciente con el que probar esta clave. Tras el próximo, el resultado aparecerá aquí.","key.fixed":"Todos los eventos tienen esta misma clave, así que se ejecuta uno y los demás se ignoran hasta que se olvida. Un tiempo de reposo lo hace de forma más sencilla.","script.none":"Nada","period.none":"Sin límite","period.hour":"Hora","period.day":"Día","period.week":"Semana","period.month":"Mes",unit:"Unidad","unit.seconds":"segundos","unit.minutes":"minutos","unit.hours":"horas","unit.days":"días","unit.forever":"para siempre",save:"Guardar",save_and_protect:"Guardar y proteger"};var jo={"webhooks.none":"No hay webhooks","webhooks.none.hint":"Un webhook es una dirección en la que otro servicio avisa a tu casa de que ha pasado algo. Añade a una automatización el desencadenante «Webhook con respuesta», y su dirección aparecerá aquí.","webhooks.secret":"Pega la dirección en el servicio que deba iniciar la automatización. No la compartas: quien la conozca puede enviarle eventos.","webhook.off":"Desactivada","webhook.invalid":"No funciona: la automatización tiene un error","webhook.forwards":"Reenvía a {to}","webhook.local":"Solo desde tu red","webhook.anywhere":"Desde cualquier lugar","webhook.signed":"El remitente necesita el secreto","webhook.unsigned":"No hace falta ningún secreto","webhook.no_url":"Esta es la dirección de tu navegador, y puede que el remitente no la alcance. Define la correcta en Configuración > Sistema > Red.","webhook.no_cloud":"O inicia sesión en Home Assistant Cloud, que puede dar una dirección a este webhook.","webhook.cloud":"Dirección a través de Home Assistant Cloud","webhook.cloud.create":"Obtener una dirección de Home Assistant Cloud","webhook.quiet":"No ha llegado ningún evento desde que arrancó Home Assistant.","webhook.taken":"Último evento: {time}.","webhook.refused":"Último rechazado: {time}.","webhook.refusal.unknown":"Venía de fuera de tu red. Para permitirlo, desactiva «Solo remitentes locales» en la automatización.","webhook.refusal.unsigned":"Venía sin el secreto. Escríbelo en el servicio que envía. Si ya está, rellena «Cabecera con el secreto» en la automatización.","webhook.refusal.wrong_signature":"Su secreto no coincidía. Escribe el mismo secreto en la automatización y en el servicio que envía.","webhook.refusal.stale_signature":"Se firmó hace demasiado tiempo. Revisa los relojes de Home Assistant y del remitente.","webhook.refusal.bad_body":"No se pudo leer su contenido. Se le dijo al remitente por qué.","webhook.refusal.too_large":"Ocupaba más de 1 MB.","webhook.refusal.too_slow":"Tardó demasiado en llegar.",address:"Dirección",copy:"Copiar",copied:"Copiada"};var No={...To,...So,...Eo,...Po,...Co,...Ro,...Oo,...Lo,...jo};var Tr={en:At,es:No};function Sr(s){return s==="system"?new Intl.DateTimeFormat(void 0,{hour:"numeric"}).resolvedOptions().hourCycle:{12:"h12",24:"h23"}[s]}function Do({locale:s,config:t}){let{language:e}=s,o=Tr[e.replace(/-.*/,"")]??At,r=new Intl.NumberFormat(e),n=s.time_zone==="server"?t.time_zone:void 0,a=g=>new Intl.DateTimeFormat(e,{timeZone:n,...g}),i={hour:"numeric",minute:"2-digit",second:"2-digit",hourCycle:Sr(s.time_format)},l={month:"short",day:"numeric"},c=a({}),h=a(i),p=a({...i,...l}),f=a({...i,...l,fractionalSecondDigits:3}),m=a({...l,timeZone:"UTC"});function y(g,v={}){return(typeof g=="string"?g:g[v.count===1?0:1]).replace(/{(\w+)}/g,(O,D)=>{let ee=v[D]??"";return typeof ee=="number"?r.format(ee):ee})}return{language:e,t:(g,...v)=>y(o[g],v[0]),word(g,v){let b=`${g}.${v}`;return b in o?y(o[b]):v},number:g=>r.format(g),compare:new Intl.Collator(e,{numeric:!0}).compare,time(g){let v=new Date(g);return(c.format(v)===c.format()?h:p).format(v)},exactTime:g=>f.format(new Date(g)),day:g=>m.format(new Date(g))}}var Ce=s=>s??u;var Er=/^([0-7][0-9A-HJKMNP-TV-Z]{25}|burst-[0-9a-f]{16}\S*)$/,Pr={success:"check-circle-outline",info:"information-outline",warning:"alert-outline",error:"alert-circle-outline",neutral:"information-outline"};function C(s,t=""){return d`<ha-icon class=${t} icon="mdi:${s}" aria-hidden="true"></ha-icon>`}function z(s,t,e={}){let{look:o="",name:r,off:n=!1}=e;return d`<button
    type="button"
    class=${o}
    title=${Ce(r)}
    aria-label=${Ce(r)}
    aria-disabled=${n}
    @click=${n?u:t}
  >
    ${s}
  </button>`}function Y(s,t,e){return z(C(s),e,{look:"round",name:t})}function Ye(s,t,e,o=!1){return d`<button
    type="button"
    role="switch"
    aria-label=${s}
    aria-checked=${t}
    aria-disabled=${o}
    @click=${o?u:e}
  ></button>`}function _(s,t,e=u){return d`<div class="alert ${s}">
    ${C(Pr[s])}
    <div>${t}</div>
    ${e}
  </div>`}function q(s,t){return d`<span class="badge ${t}">${s}</span>`}function T(s,t,e){return d`<div class="empty">
    ${C(s)}
    <p>${t}</p>
    ${e&&d`<small>${e}</small>`}
  </div>`}function A(...s){return s.filter(Boolean).join(" · ")}function R(s,...t){return d`<span class="lines"
    ><span>${s}</span> <small>${A(...t)}</small></span
  >`}function F(s,t){return s.length>t?`${s.slice(0,t)}…`:s}function Tt(s){return Array.isArray(s)?A(...s):s??void 0}function ue(s){let t=Tt(s);return t&&Er.test(t)?void 0:t}function Io({t:s,word:t},e,o){let r=e!=="closed"&&e!=="disconnected",n=d`<p><a href="/config/repairs">${s("open.repairs")}</a></p>`,a=d`<p>${t("problem",e)}</p>
    ${r?d`<p>${s("outage")}</p>`:u} ${r&&o?n:u}`;return d`<div role="alert">${_(r?"error":"warning",a)}</div>`}var Uo="important",Cr=" !"+Uo,Mo=G(class extends U{constructor(s){if(super(s),s.type!==j.ATTRIBUTE||s.name!=="style"||s.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(s){return Object.keys(s).reduce((t,e)=>{let o=s[e];return o==null?t:t+`${e=e.includes("-")?e:e.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${o};`},"")}update(s,[t]){let{style:e}=s.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(t)),this.render(t);for(let o of this.ft)t[o]==null&&(this.ft.delete(o),o.includes("-")?e.removeProperty(o):e[o]=null);for(let o in t){let r=t[o];if(r!=null){this.ft.add(o);let n=typeof r=="string"&&r.endsWith(Cr);o.includes("-")||n?e.setProperty(o,n?r.slice(0,-11):r,n?Uo:""):e[o]=r}}return S}});var Rr=300,Ze=["failed","in_doubt","expired","rejected","bad_key","conflict","undeliverable"],Or={done:"success",resolved:"success",sent:"info",running:"info",waiting:"info",in_doubt:"warning",unavailable:"warning",ignored:"warning",failed:"error",expired:"error",rejected:"error",bad_key:"error",conflict:"error",undeliverable:"error"};function he(s){return Or[s]??"neutral"}function me({word:s},t){return q(s("outcome",t),he(t))}function ie({word:s},{error:t,obstacle:e}){return e?`${s("obstacle",e)} ${t}`.trim():t}function Je({t:s},t){let o=t.place.split("/").filter(r=>/^\d+$/.test(r)).map(r=>Number(r)+1).join(".");return o?s("step.at",{action:t.action,place:o}):t.action}function Xe(s){let t=s.filter(([,e])=>e);return d`<dl>
    ${t.map(([e,o])=>d`<dt>${e}</dt>
          <dd>${o}</dd>`)}
  </dl>`}function et({t:s},t,e,o){let r=a=>d`<td>${F(a,Rr)}</td>`,n=([a,i],l)=>{let c=e.map(f=>i(f)??"–");if(c.every(f=>f==="–"))return u;let h=l>0&&new Set(c).size>1,p=d`<span role="img" aria-label=${s("differs")}>≠</span>`;return d`<tr class=${h?"differs":""}>
      <th scope="row">${a} ${h?p:u}</th>
      ${c.map(r)}
    </tr>`};return d`<table>
    <thead>
      <tr>
        <td></td>
        ${t.map(a=>d`<th scope="col">${a}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${o.map(n)}
    </tbody>
  </table>`}function tt(s,t){let e=fo(t);return e&&d`<a href=${e} rel="external">${s}</a>`}function ot({t:s},t){return d`<a href=${mo(t)}>${s(`open.${H(t.entity_id)}`)}</a>`}function Ho(s){let t={done:0,failed:0,other:0};for(let[e,o]of s.flatMap(r=>Object.entries(r??{}))){let r=he(e);r==="success"?t.done+=o:r==="error"||r==="warning"?t.failed+=o:t.other+=o}return t}function zo({t:s},{done:t,failed:e,other:o}){return A(t>0&&s("tally.done",{count:t}),e>0&&s("tally.failed",{count:e}),o>0&&s("tally.other",{count:o}))||s("tally.none")}function Re(s,{counts:t}){return zo(s,Ho(Object.values(t)))}function rt(s,t,e){let o=e.map(i=>({day:i,...Ho([t.counts[i]])})),r=Math.max(...o.map(i=>i.done+i.failed+i.other)),n=(i,l)=>l>0?d`<i class=${i} style=${Mo({height:`${100*l/r}%`})}></i>`:void 0,a=`${s.t("last_30_days")}: ${Re(s,t)}`;return d`<div class="chart" role="img" aria-label=${a}>
    ${o.map(i=>d`<span title="${s.day(i.day)}: ${zo(s,i)}">
          ${n("error",i.failed)}${n("neutral",i.other)}${n("success",i.done)}
        </span>`)}
  </div>`}function Lr(s,{protect:t},e){if(!t)return u;let{entity_id:o,...r}=t,n=()=>s.app.api.changeSettings(o,r).then(e);return s.action(s.app.locale.t("cure.apply"),n,"loud")}function qo(s,t,e){let{locale:o}=s.app,{t:r}=o,n=r("finding.times",{count:t.count}),a=d`<details>
    <summary>${r("compare")}</summary>
    ${jr(o,t.evidence)}
  </details>`;return _(t.stopped?"info":"warning",d`<p><b>${t.title}</b> <small>${n}</small></p>
      <p>${t.summary}</p>
      <p>${t.cure}</p>
      ${t.evidence.length?a:u} ${Lr(s,t,e)}`)}function jr(s,t){let{t:e,exactTime:o}=s,r=t.map((n,a)=>{let i=e("run",{number:a+1});return tt(i,n)??i});return et(s,r,t,[[e("time"),n=>n.time&&o(n.time)],[e("automation"),n=>n.entity_id],[e("trigger"),n=>n.trigger_platform],[e("trigger_id"),n=>n.trigger_id],[e("context"),n=>n.context_id],[e("data"),({data:n})=>n==null||typeof n=="string"?n:JSON.stringify(n)],[e("mode"),n=>n.mode],[e("instance"),n=>n.instance]])}function st({labelled:s,claims:t,by_trigger:e}){return s||t||e}function Oe({t:s},t){let{claims:e,by_trigger:o,item_id:r}=t;return e?s("protected.by_steps"):o?s("protected.by_trigger"):r?void 0:s("protected.no_id")}var fe=class{constructor(t,e){this.page=t;this.reload=e;this.pressed=new Map}isOn({entity_id:t,labelled:e}){return this.pressed.get(t)?.on??e}async turn(t,e){let o=t.map(n=>n.entity_id),r={on:e};for(let n of o)this.pressed.set(n,r);this.page.requestUpdate(),await this.page.attempt(async()=>{await this.page.app.api.ask("label",{entity_ids:o,on:e}),await this.reload()});for(let n of o)this.pressed.get(n)===r&&this.pressed.delete(n);this.page.requestUpdate()}view(t){let{title:e,claims:o,by_trigger:r,item_id:n}=t;if(o||r)return C("shield-check","success");let a=this.page.app.locale.t("protect.named",{title:e}),i=this.isOn(t);return Ye(a,i,()=>{this.turn([t],!i)},!n)}};function Fo(s,{t},e){let o=document.createElement("dialog");o.setAttribute("role","alertdialog"),o.setAttribute("aria-labelledby","question"),o.setAttribute("aria-describedby","explanation");let r=e.danger?"loud danger":"loud";return Ke(d`
      <h2 id="question">${e.title}</h2>
      <div id="explanation">
        <p class="about">${e.about}</p>
        ${e.text&&d`<p>${e.text}</p>`}
        ${e.warning&&_("warning",e.warning)}
      </div>
      <div class="buttons">
        ${z(t("cancel"),()=>o.close())}
        ${z(e.yes,()=>o.close("yes"),{look:r})}
      </div>
    `,o),s.append(o),o.showModal(),o.querySelector("button")?.focus(),new Promise(n=>{o.addEventListener("close",()=>{o.remove(),n(o.returnValue==="yes")})})}var nt=W`
  :host {
    display: block;
    --accent: var(--ha-color-on-primary-normal, var(--primary-color));
    --faint: color-mix(in srgb, var(--primary-text-color) 6%, transparent);
  }
  * { box-sizing: border-box; }
  h1, h2, p, ul, ol, dl, dd, pre { margin: 0; padding: 0; }
  ul, ol { list-style: none; }
  small, .hint, dt, th, time { color: var(--secondary-text-color); }
  small, .hint, time { font-size: var(--ha-font-size-s, 12px); font-weight: normal; }
  b, th, .about { font-weight: var(--ha-font-weight-medium, 500); }
  a { color: var(--accent); }
  ha-icon { display: flex; flex: none; color: var(--tone, inherit); }
  :focus-visible { outline: 2px solid var(--primary-color); outline-offset: 2px; }

  .success { --tone: var(--success-color); }
  .info { --tone: var(--info-color); }
  .warning { --tone: var(--warning-color); }
  .error { --tone: var(--error-color); }
  .neutral { --tone: var(--secondary-text-color); }

  button {
    min-height: 40px;
    padding: 4px 16px;
    border: 0;
    border-radius: 20px;
    background: none;
    color: var(--accent);
    font: inherit;
    font-weight: var(--ha-font-weight-medium, 500);
    cursor: pointer;
  }
  .round {
    display: flex;
    flex: none;
    padding: 8px;
    border-radius: 50%;
    color: var(--secondary-text-color);
  }
  [aria-disabled="true"] { opacity: 0.4; cursor: default; }
  @media (hover: hover) {
    :is(button[aria-disabled="false"], a[href]:is(.row, .round, .count)):hover {
      box-shadow: inset 0 0 0 100vmax var(--faint);
    }
  }

  .row {
    display: flex;
    gap: 4px 12px;
    align-items: center;
    min-height: 56px;
    padding: 8px 16px;
    color: inherit;
    text-decoration: none;
    outline-offset: -2px;
  }
  .lines { display: grid; flex: 1; min-width: 0; }
  .lines > * { overflow-wrap: anywhere; }
  .row .lines > * {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    overflow: hidden;
  }

  .alert {
    display: flex;
    gap: 12px;
    align-items: flex-start;
    padding: 12px;
    border-radius: 8px;
    background: color-mix(in srgb, var(--tone) 12%, var(--card-background-color));
    overflow-wrap: anywhere;
  }
  .alert > div { display: grid; flex: 1; gap: 8px; align-self: center; min-width: 0; }
  .alert > div > button { justify-self: start; }
  .alert > .round { margin: -8px; --tone: currentColor; }
`;var Bo=W`
  :host, .reports, .padded, dialog[open], #explanation {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
  }
  h2 {
    min-width: 0;
    font-size: var(--ha-font-size-l, 16px);
    font-weight: var(--ha-font-weight-medium, 500);
    overflow-wrap: anywhere;
  }
  .box {
    overflow: hidden;
    border: var(--ha-card-border-width, 1px) solid var(--ha-card-border-color, var(--divider-color));
    border-radius: var(--ha-card-border-radius, 12px);
    background: var(--ha-card-background, var(--card-background-color));
  }
  .padded { padding: 16px; }
  .head, .inline { display: flex; gap: 8px; align-items: center; }
  .head > h2 { flex: 1; }
  .box:not(.padded) > .head { padding: 12px 16px; }
  .box ul > li, ul.box > li + li, .foot { border-top: 1px solid var(--divider-color); }
  .row > ha-icon:last-child { color: var(--secondary-text-color); }
  .wrapping { flex-wrap: wrap; }
  .wrapping > .lines { flex-basis: 180px; }
  .wrapping > .buttons { margin-inline-start: auto; }
  .with-switch { display: flex; align-items: center; }
  .with-switch > .row { flex: 1; min-width: 0; }
  .with-switch > :last-child { justify-content: center; width: 44px; margin-inline: 4px 16px; }
  .links { display: flex; flex-wrap: wrap; gap: 8px 20px; }
  .code, pre { font-family: var(--ha-font-family-code, monospace); overflow-wrap: anywhere; }

  .buttons { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; }
  .foot { justify-content: flex-end; padding: 8px 16px; }
  .foot > a { margin-inline-end: auto; padding: 8px 0; }
  .filled { background: var(--ha-color-fill-primary-normal-resting); }
  .danger { color: var(--ha-color-on-danger-normal, var(--error-color)); }
  .filled.danger { background: var(--ha-color-fill-danger-normal-resting); }
  .loud {
    background: var(--ha-color-fill-primary-loud-resting, var(--primary-color));
    color: var(--ha-color-on-primary-loud, white);
  }
  .loud.danger { background: var(--ha-color-fill-danger-loud-resting, var(--error-color)); }
  .choices { display: grid; grid-template-columns: repeat(auto-fit, minmax(170px, 1fr)); gap: 16px; }
  .choices > div { display: grid; gap: 4px; align-content: start; text-align: center; }

  [role="switch"] {
    flex: none;
    width: 44px;
    min-height: 24px;
    padding: 3px;
    border-radius: 12px;
    background: color-mix(in srgb, var(--secondary-text-color) 55%, transparent);
  }
  [role="switch"]::before {
    content: "";
    display: block;
    width: 18px;
    height: 18px;
    border-radius: 50%;
    background: white;
    transition: margin 0.15s;
  }
  [role="switch"][aria-checked="true"] { background: var(--primary-color); }
  [role="switch"][aria-checked="true"]::before { margin-inline-start: 20px; }

  input, select, textarea, .search {
    min-width: 0;
    min-height: 40px;
    padding: 8px 12px;
    border: 1px solid var(--outline-color, var(--divider-color));
    border-radius: 8px;
    background: var(--card-background-color);
    color: inherit;
    font-size: inherit;
    line-height: 22px;
    outline-offset: -1px;
  }
  input:not(.code), select { font-family: inherit; }
  select {
    padding-inline-end: 28px;
    appearance: none;
    background-image: conic-gradient(from -45deg at 50% 100%, currentColor 90deg, transparent 0);
    background-position: right 12px center;
    background-repeat: no-repeat;
    background-size: 10px 5px;
  }
  .inline > :is(input, select) { flex: 1; width: 0; }
  .filters { display: flex; flex-wrap: wrap; gap: 8px; }
  .filters > select { flex: 1 1 140px; width: 0; text-overflow: ellipsis; }
  .search { display: flex; flex: 2 1 260px; gap: 8px; align-items: center; padding: 0 12px; }
  .row .whole * { -webkit-line-clamp: none; }
  .date { flex: 1 1 200px; }
  .search ha-icon { color: var(--secondary-text-color); }
  .search:focus-within { outline: 2px solid var(--primary-color); }
  .search input { flex: 1; min-height: 0; padding: 8px 0; border: 0; background: none; outline: none; }
  .pager { display: flex; align-items: center; justify-content: flex-end; }
  .pager small { margin-inline-end: 8px; }

  fieldset {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(300px, 100%), 1fr));
    gap: 16px 24px;
    min-width: 0;
    margin: 0;
    padding: 8px 0;
    border: 0;
    border-top: 1px solid var(--divider-color);
  }
  legend { padding: 0; padding-inline-end: 8px; color: var(--secondary-text-color); }
  .field { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; align-content: start; }
  .field textarea { resize: vertical; }
  .notes { display: grid; grid-column: 1 / -1; gap: 4px; overflow-wrap: anywhere; }
  .notes p {
    padding: 4px 8px;
    border-inline-start: 3px solid var(--tone);
    background: color-mix(in srgb, var(--tone) 12%, transparent);
  }
  [aria-invalid="true"] { border-color: var(--error-color); }
  .advanced > summary { padding: 8px 0; }
  .advanced > fieldset { margin-top: 8px; }
  .flag { grid-template-columns: 1fr auto; }
  .flag input { width: 20px; min-height: 20px; margin: 0; accent-color: var(--primary-color); }

  .badge {
    flex: none;
    max-width: 100%;
    padding: 2px 10px;
    border-radius: 12px;
    background: color-mix(in srgb, var(--tone) 16%, transparent);
    color: color-mix(in srgb, var(--tone) 55%, var(--primary-text-color));
    font-size: var(--ha-font-size-s, 12px);
    font-weight: var(--ha-font-weight-medium, 500);
  }
  .empty { display: grid; gap: 8px; justify-items: center; padding: 48px 16px; text-align: center; }
  .empty ha-icon { color: var(--secondary-text-color); --mdc-icon-size: 48px; }
  .empty small { max-width: 420px; }
  .reports, .toast { position: sticky; z-index: 1; inset-block: 8px; }
  .reports { max-height: 60vh; overflow-y: auto; outline-offset: -2px; }
  .reports:not(:has(*)), .toast:not(:has(*)) { position: absolute; }
  progress { width: 100%; accent-color: var(--primary-color); }

  dl { display: grid; grid-template-columns: fit-content(35%) minmax(0, 1fr); gap: 4px 16px; }
  dd, td { overflow-wrap: anywhere; }
  pre {
    max-height: 200px;
    padding: 8px 12px;
    overflow-y: auto;
    border-radius: 8px;
    background: var(--faint);
    font-size: var(--ha-font-size-s, 12px);
    white-space: pre-wrap;
  }
  summary { width: fit-content; color: var(--accent); cursor: pointer; }
  table { width: 100%; border-collapse: collapse; table-layout: fixed; font-size: 12px; }
  th, td { padding: 4px; text-align: start; vertical-align: top; }
  th { hyphens: auto; overflow-wrap: anywhere; }
  .differs { background: color-mix(in srgb, var(--warning-color) 16%, transparent); }

  .chart { display: flex; flex: none; gap: 1px; width: 150px; height: 28px; }
  .chart span {
    display: flex;
    flex: 1;
    flex-direction: column;
    justify-content: flex-end;
    border-bottom: 1px solid var(--divider-color);
  }
  .chart i { min-height: 2px; background: var(--tone); }
  .month .chart { gap: 1%; width: auto; height: 64px; margin-top: 8px; }
  .axis { display: flex; justify-content: space-between; }

  .timeline > li {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    gap: 0 12px;
    align-items: baseline;
    justify-content: space-between;
    padding-block: 0 16px;
    padding-inline: 24px 0;
    overflow-wrap: anywhere;
  }
  .timeline > li > :is(small, details) { flex-basis: 100%; }
  .timeline > li::before, .timeline > li:not(:last-child)::after { content: ""; position: absolute; }
  .timeline > li::before {
    inset-block-start: 5px;
    inset-inline-start: 0;
    width: 12px;
    height: 12px;
    border-radius: 50%;
    background: var(--tone);
  }
  .timeline > li::after {
    inset-block: 21px -1px;
    inset-inline-start: 5px;
    width: 2px;
    background: var(--divider-color);
  }
  .timeline > li:last-child { padding-bottom: 0; }

  dialog {
    width: min(440px, 100vw - 32px);
    padding: 24px;
    border: 0;
    border-radius: 24px;
    background: var(--card-background-color);
    color: inherit;
  }
  dialog::backdrop { background: rgb(0 0 0 / 40%); }
  dialog h2 { font-size: var(--ha-font-size-xl, 20px); }
  dialog .buttons { justify-content: flex-end; }
  .about { overflow-wrap: anywhere; }

  @media (max-width: 500px) {
    /* A comparison has no room for three columns, so each row's name gets a line of its own. */
    tr { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); }
    tr > :first-child { grid-column: 1 / -1; padding-bottom: 0; }
    .foot > a { flex-basis: 100%; }
    :is(.foot, .padded > .buttons) > button { flex: auto; padding-inline: 8px; }
  }
`;var w=class extends I{constructor(){super(...arguments);this.busy=!1}static{this.styles=[nt,Bo]}render(){let e=()=>this.error=void 0,o=Y("close",this.app.locale.t("dismiss"),e);return d`
      ${this.content()}
      <div class="toast" role="alert">${this.error&&_("error",this.error,o)}</div>
    `}update(e){let o=this.shadowRoot?.activeElement;if(super.update(e),!o||o.isConnected)return;(this.renderRoot.querySelector(".reports")??this.closest("main"))?.focus({preventScroll:!0})}async perform(e){this.busy||(this.busy=!0,await this.attempt(e),this.busy=!1)}async attempt(e){this.error=void 0;try{await e()}catch(o){this.error=await this.app.api.explain(o)}}confirm(e){return Fo(this.renderRoot,this.app.locale,e)}action(e,o,r="",n){return z(e,()=>{this.perform(o)},{look:r,name:n,off:this.busy})}loaded(e,o){return e.error?_("error",e.error):e.value===void 0?u:o(e.value)}};$([L({attribute:!1})],w.prototype,"app",2),$([E()],w.prototype,"busy",2),$([E()],w.prototype,"error",2);var x=class{constructor(t,e,o={}){this.page=t;this.load=e;this.options=o;this.stale=!1;t.addController(this)}hostUpdate(){let{app:t}=this.page,e=this.options.costly?t.locale:t;this.loadedFor!==e&&(this.loadedFor=e,this.refresh())}hostDisconnected(){clearTimeout(this.timer)}refresh(){return this.stale=!0,this.page.isConnected&&(this.loading??=this.loadUntilFresh()),this.loading??Promise.resolve()}async loadUntilFresh(){for(clearTimeout(this.timer);this.takeStale();)await this.loadOnce();this.loading=void 0;let t=this.value&&this.options.again?.(this.value);t&&this.page.isConnected&&(this.timer=setTimeout(()=>{this.refresh()},t*1e3))}takeStale(){let t=this.stale&&this.page.isConnected;return this.stale=!1,t}async loadOnce(){let{route:t,api:e}=this.page.app;try{let o=await this.load();if(t!==this.page.app.route&&!this.options.costly)return;this.value=o,this.error=void 0}catch(o){this.error=await e.explain(o)}this.page.requestUpdate(),await this.page.updateComplete,this.page.dispatchEvent(new Event("page-loaded",{bubbles:!0}))}};var Nr=/^(?:(.*?) )?→ (.*?)(?: for (\d.*))?$/;function ge({api:s,locale:t},e,o){let[r="",...n]=e.split(": "),a=o[r]??t.word("started",r),i=n.join(": "),[,l,c,h]=Nr.exec(i)??[];if(!c)return i?`${a}: ${t.word("moment",i)}`:a;let p=[l&&s.stateText(r,l),"→",s.stateText(r,c)],f=`${a}: ${p.filter(Boolean).join(" ")}`;return h?t.t("trigger.for",{change:f,duration:h}):f}function St(s,t){return s.map(e=>t[e]??e).join(", ")}function Wo({locale:s},t,e){if(t.alias)return t.alias;let o=s.word("step_name",t.name.toLowerCase());return o===t.name.toLowerCase()?(e?.(t.action)??"")||t.name:o}function at({locale:s},{why:t,until:e}){let{t:o,word:r,time:n}=s,a=e&&o("stopped.until",{time:n(e)});return[r("stopped",t),a].filter(Boolean).join(" ")}function it({locale:s},t,e){let{t:o,word:r,time:n}=s,{waits_for:a,targets:i,due_at:l,deadline:c}=t,h=a?r("waits_for",a):o("outcome.running"),p=a==="entity"&&St(i,e),f=A(l&&o("waiting.due",{time:n(l)}),c&&o("waiting.deadline",{time:n(c)}));return[p?`${h}: ${p}`:h,f]}function lt({key:s,key_given:t}){return t?ue(s):void 0}var Ko=6;function Vo({id:s},...t){return d`<li><a class="row" href=${pe("history",s)}>${t}</a></li>`}function Et(s,t,e,o=!0){let{locale:r}=s,{t:n,time:a}=r,{attempts:i,duplicates:l,waiting:c}=t,h=t.trigger?ge(s,t.trigger,e):void 0,p=R(o?t.title:h??n("arrived"),a(t.at),o&&h,lt(t),c?.waits_for&&A(...it(s,{...c,deadline:null},e)),i>1&&n("attempts.count",{count:i}),l>0&&n("duplicates.count",{count:l}));return Vo(t,p," ",me(r,t.outcome))}function Dr(s,t,e,o){let{t:r,time:n}=s.locale,a=e.trigger?ge(s,e.trigger,o):r("arrived"),i=R(a,n(e.at),at(s,e));return Vo(t,d`<span class="lines whole">${i}</span>`," ",q(r("stopped"),"neutral"))}var ct=class extends w{constructor(){super(...arguments);this.scope="";this.runs=new x(this,()=>this.load(),{again:()=>10})}load(){let{api:e}=this.app,o={scope:this.scope,offset:0,limit:Ko};return Promise.all([e.ask("history",o),e.ask("history",{...o,duplicates:!0})])}content(){return this.loaded(this.runs,([e,o])=>this.list(e,o))}list(e,o){let{app:r}=this,n=e.items.map(a=>({at:a.at,row:Et(r,a,e.names,!1)}));for(let a of o.items){let i=a.last_duplicate;i&&n.push({at:i.at,row:Dr(r,a,i,o.names)})}return n.sort((a,i)=>Date.parse(i.at)-Date.parse(a.at)),n.length?d`<section class="box" aria-labelledby="recent">
      <div class="head"><h2 id="recent">${r.locale.t("history.recent")}</h2></div>
      <ul>
        ${n.slice(0,Ko).map(a=>a.row)}
      </ul>
    </section>`:u}};$([L({attribute:!1})],ct.prototype,"scope",2);k("run-once-recent-runs",ct);function Go(s,t){return d`<run-once-recent-runs .app=${s} .scope=${t}></run-once-recent-runs>`}var Le=G(class extends U{constructor(s){if(super(s),s.type!==j.PROPERTY&&s.type!==j.ATTRIBUTE&&s.type!==j.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!co(s))throw Error("`live` bindings can only contain a single expression")}render(s){return s}update(s,[t]){if(t===S||t===u)return t;let e=s.element,o=s.name;if(s.type===j.PROPERTY){if(t===e[o])return S}else if(s.type===j.BOOLEAN_ATTRIBUTE){if(!!t===e.hasAttribute(o))return S}else if(s.type===j.ATTRIBUTE&&e.getAttribute(o)===t+"")return S;return de(s),t}});var Ir=1e12,Pt={seconds:1,minutes:60,hours:3600,days:86400},Ur=["hour","day","week","month"],Ct={cooldown:"minutes",period:"period",window:"seconds",fallback:"script",ignore_dropouts:"flag"},Rt={duplicates:{key:"key",ttl:"hours"},recovery:{retries:"count",give_up_after:"minutes",verify_timeout:"seconds",breaker:"name",safe_to_repeat:"flag"},timing:{min_interval:"seconds",catch_up:"minutes",in_order:"flag"}};function Qo(s,t){if(!(s in Pt))return{text:Array.isArray(t)?t.join(`
`):String(t===!1?"":t??"")};if(typeof t!="number")return{text:"",unit:s};if(t===Ir)return{text:"",unit:"forever"};let e=Object.entries(Pt).findLast(([,n])=>t&&t%n===0),[o,r]=e??["seconds",1];return{text:String(t/r),unit:o}}function dt({text:s,unit:t}){let e=s.trim();return t==="forever"||t&&/[^a-z]$/i.test(e)?`${e} ${t}`.trim():e}function Yo(s,t){return s.map(([e,o])=>d`<option value=${e} .selected=${Le(e===t)}>${o}</option>`)}function Mr({t:s,compare:t},{kind:e,typed:o,scripts:r}){if(e==="period")return[["",s("period.none")],...Ur.map(a=>[a,s(`period.${a}`)])];let n=o.text?{[o.text]:o.text,...r}:r;return[["",s("script.none")],...Object.entries(n).sort(([,a],[,i])=>t(a,i))]}function Zo(s,t){let{name:e,kind:o,typed:r,invalid:n,change:a}=t,i=`${e}-notes`,l=({target:c})=>a({...r,text:c.value});switch(o){case"key":return d`<textarea
        id=${e}
        class="code"
        rows="2"
        spellcheck="false"
        autocapitalize="off"
        aria-describedby=${i}
        aria-invalid=${n}
        .value=${Le(r.text)}
        @input=${l}
      ></textarea>`;case"period":case"script":return d`<select
        id=${e}
        aria-describedby=${i}
        aria-invalid=${n}
        @change=${l}
      >
        ${Yo(Mr(s,t),r.text)}
      </select>`;case"flag":{let c=({target:h})=>a({text:h.checked?"true":""});return d`<input
        id=${e}
        type="checkbox"
        aria-describedby=${i}
        aria-invalid=${n}
        .checked=${Le(!!r.text)}
        @change=${c}
      />`}default:return d`<div class="inline">
        <input
          id=${e}
          inputmode=${o==="name"?"text":"decimal"}
          autocomplete="off"
          aria-describedby=${i}
          aria-invalid=${n}
          .value=${Le(r.text)}
          @input=${l}
        />
        ${r.unit&&Hr(s,t)}
      </div>`}}function Hr({t:s,word:t},{name:e,typed:o,change:r}){let a=[...Object.keys(Pt),...e==="ttl"?["forever"]:[]].map(l=>[l,t("unit",l)]),i=({target:l})=>r({...o,unit:l.value});return d`<select name="${e}-unit" aria-label=${s("unit")} @change=${i}>
    ${Yo(a,o.unit)}
  </select>`}var zr=600,Ot=Object.values(Rt).flatMap(s=>Object.entries(s)),qr={...Ct,...Object.fromEntries(Ot)},Z=class extends w{constructor(){super(...arguments);this.draft={};this.advanced=!1;this.form=new x(this,async()=>{let{api:e}=this.app,[o,r,n]=await Promise.all([e.ask("settings",{entity_id:this.automation.entity_id,changes:this.changes()}),e.texts("services"),e.texts("exceptions")]);return{...o,labels:r,exceptions:n}})}get draftName(){return`run-once-draft:${this.automation.entity_id}`}connectedCallback(){super.connectedCallback(),this.draft=JSON.parse(sessionStorage.getItem(this.draftName)??"{}"),this.advanced=Ot.some(([e])=>this.isFilled(e))}stored(e){return Qo(qr[e]??"name",this.automation.settings[e])}isFilled(e){return e in this.draft||e in this.automation.settings}changes(){let e=Object.entries(this.draft).map(([o,r])=>[o,dt(r)]).filter(([o,r])=>r!==dt(this.stored(o)));return Object.fromEntries(e)}setDraft(e){this.draft=e,this.result=void 0,sessionStorage.setItem(this.draftName,JSON.stringify(e)),clearTimeout(this.typing),this.typing=setTimeout(()=>{this.form.refresh()},zr)}async save(){let{draft:e,automation:o}=this,r={entity_id:o.entity_id,changes:this.changes(),save:!0},n=Object.keys((await this.app.api.ask("settings",r)).errors);if(!n.length){await this.reload();let a=Object.entries(this.draft).filter(([i,l])=>l!==e[i]);this.setDraft(Object.fromEntries(a))}await this.form.refresh(),this.result=n.length?"refused":"saved",this.advanced||=Ot.some(([a])=>n.includes(a)),await this.updateComplete,this.renderRoot.querySelector("[aria-invalid=true]")?.focus()}content(){return this.loaded(this.form,e=>this.formView(e))}formView(e){let{t:o}=this.app.locale,r=c=>{c.preventDefault(),this.perform(()=>this.save())},n=({target:c})=>this.advanced=c.open,a=Object.keys(this.changes()).length>0,i=this.result??(a?"unsaved":void 0),l=Object.entries(Rt).map(([c,h])=>d`<fieldset>
          <legend>${e.labels(`protect.sections.${c}.name`)}</legend>
          ${this.fields(e,h)}
        </fieldset>`);return d`<form class="box padded" aria-labelledby="settings" @submit=${r}>
      <h2 id="settings">${R(o("settings"),o("settings.hint"))}</h2>
      <fieldset>${this.fields(e,Ct)}</fieldset>
      <details class="advanced" .open=${this.advanced} @toggle=${n}>
        <summary>${o("settings.advanced")}</summary>
        ${l}
      </details>
      <div class="buttons">
        <button class="loud" aria-disabled=${this.busy}>
          ${o(this.automation.labelled?"save":"save_and_protect")}
        </button>
        ${z(o("settings.undo"),()=>this.setDraft({}),{off:!a})}
        <span role="status">${i&&o(`settings.${i}`)}</span>
      </div>
    </form>`}fields(e,o){return Object.entries(o).map(([r,n])=>e.unused.includes(r)&&!this.isFilled(r)?u:this.field(e,r,n))}field(e,o,r){let n=e.errors[o],a=Zo(this.app.locale,{name:o,kind:r,typed:this.draft[o]??this.stored(o),invalid:!!n,scripts:e.scripts,change:l=>this.setDraft({...this.draft,[o]:l})}),i=d`<small>${e.labels(`protect.fields.${o}.description`)}</small>`;return d`<div class="field ${r==="flag"?r:""}">
      <label for=${o}>${e.labels(`protect.fields.${o}.name`)}</label>
      ${a}
      <div id="${o}-notes" class="notes" aria-live="polite">
        ${n&&d`<p class="error">${Jo(e,n)}</p>`}
        ${r==="key"?this.keyNotes(e):i}
      </div>
    </div>`}keyNotes(e){let{t:o}=this.app.locale,r=e.key_example&&o("key.example",{example:e.key_example}),n=dt(this.draft.key??this.stored("key"));return d`${n&&!e.errors.key?this.keyResult(e):u}
      <small>${o("key.hint")}</small> ${r&&d`<small>${r}</small>`}`}keyResult(e){let{t:o,time:r}=this.app.locale,n=e.key_trial;if(e.key_is_fixed)return d`<p class="warning">${o("key.fixed")}</p>`;if(!n)return d`<p class="neutral">${o("key.untried")}</p>`;let a=r(n.at),i=F(Tt(n.value)??"",200);return n.error?d`<p class="warning">${o("key.failed",{at:a})} ${Jo(e,n.error)}</p>`:d`<p class="success">${o("key.result",{at:a,value:i})}</p>`}};$([L({attribute:!1})],Z.prototype,"automation",2),$([L({attribute:!1})],Z.prototype,"reload",2),$([E()],Z.prototype,"draft",2),$([E()],Z.prototype,"result",2),$([E()],Z.prototype,"advanced",2);function Jo({labels:s,exceptions:t},e){let o={...e.translation_placeholders};for(let r of["field","other"]){let n=o[r];n&&(o[r]=`“${s(`protect.fields.${n}.name`)||n}”`)}return t(`${e.translation_key??""}.message`,o)||(e.message??"")}k("run-once-settings",Z);var Lt=class extends w{constructor(){super(...arguments);this.automation=new x(this,()=>this.app.api.ask("automations",{entity_id:this.app.route.id}),{again:()=>30});this.diagnosis=new x(this,()=>this.diagnose(),{costly:!0});this.refresh=async()=>{await Promise.all([this.automation.refresh(),this.diagnosis.refresh()])};this.switches=new fe(this,this.refresh)}async diagnose(){let{api:e,route:o,locale:r}=this.app;if(H(o.id??"")!=="script")return e.ask("diagnose",{entity_id:o.id,language:r.language})}content(){return this.loaded(this.automation,({items:[e],days:o})=>e?[this.overview(e,o),Go(this.app,e.scope),this.loaded(this.diagnosis,r=>this.findings(r)),this.settings(e)]:T("robot-off-outline",this.app.locale.t("automation.gone")))}overview(e,o){let{locale:r,status:n}=this.app,{t:a,day:i}=r,{title:l,scope:c,obstacle:h}=e,p=this.switches.isOn(e),f=Oe(r,e)??a(p?h?"protected.later":"protected":"protected.not"),m=n.scopes?.find(v=>v.scope===c)?.letters,y=P("letters",{scope:c}),g=d`<div class="month">
      <p>${a("last_30_days")}: ${Re(r,e)}</p>
      ${rt(r,e,o)}
      <p class="axis hint"><span>${i(o[0]??"")}</span> <span>${a("today")}</span></p>
    </div>`;return d`<section class="box padded">
      <div class="head">
        <h2>${R(l,f)}</h2>
        ${this.switches.view(e)}
      </div>
      ${h&&_(h==="off"?"warning":"error",a(`cannot_run.${h}.text`))}
      ${Object.keys(e.counts).length?g:u}
      <p class="links">
        ${m?d`<a href=${y}>${a("letters.count",{count:m})}</a>`:u}
        <a href=${P("history",{scope:c})}>${a("open.history")}</a>
        ${ot(r,e)}
      </p>
    </section>`}findings(e){if(!e)return u;let{t:o}=this.app.locale,{findings:r,inconclusive:n}=e;return d`<section class="box padded" aria-labelledby="diagnose">
      <div class="head">
        <h2 id="diagnose">${o("diagnose.title")}</h2>
        ${this.action(o("diagnose.again"),()=>this.diagnosis.refresh())}
      </div>
      ${r.map(a=>qo(this,a,this.refresh))}
      ${n.map(({why:a})=>d`<p>${a}</p>`)}
      ${r.length||n.length?u:d`<p>${o("diagnose.nothing")}</p>`}
    </section>`}settings(e){return e.claims||!e.item_id?u:d`<run-once-settings
      .app=${this.app}
      .automation=${e}
      .reload=${this.refresh}
    ></run-once-settings>`}};k("run-once-automation",Lt);var Xo=(s,t,e)=>{let o=new Map;for(let r=t;r<=e;r++)o.set(s[r],r);return o},N=G(class extends U{constructor(s){if(super(s),s.type!==j.CHILD)throw Error("repeat() can only be used in text expressions")}dt(s,t,e){let o;e===void 0?e=t:t!==void 0&&(o=t);let r=[],n=[],a=0;for(let i of s)r[a]=o?o(i,a):a,n[a]=e(i,a),a++;return{values:n,keys:r}}render(s,t,e){return this.dt(s,t,e).values}update(s,[t,e,o]){let r=po(s),{values:n,keys:a}=this.dt(t,e,o);if(!Array.isArray(r))return this.ut=a,n;let i=this.ut??=[],l=[],c,h,p=0,f=r.length-1,m=0,y=n.length-1;for(;p<=f&&m<=y;)if(r[p]===null)p++;else if(r[f]===null)f--;else if(i[p]===a[m])l[m]=Q(r[p],n[m]),p++,m++;else if(i[f]===a[y])l[y]=Q(r[f],n[y]),f--,y--;else if(i[p]===a[y])l[y]=Q(r[p],n[y]),ce(s,l[y+1],r[p]),p++,y--;else if(i[f]===a[m])l[m]=Q(r[f],n[m]),ce(s,r[p],r[f]),f--,m++;else if(c===void 0&&(c=Xo(a,m,y),h=Xo(i,p,f)),c.has(i[p]))if(c.has(i[f])){let g=h.get(a[m]),v=g!==void 0?r[g]:null;if(v===null){let b=ce(s,r[p]);Q(b,n[m]),l[m]=b}else l[m]=Q(v,n[m]),ce(s,r[p],v),r[g]=null;m++}else Ve(r[f]),f--;else Ve(r[p]),p++;for(;m<=y;){let g=ce(s,l[y+1]);Q(g,n[m]),l[m++]=g}for(;p<=f;){let g=r[p++];g!==null&&Ve(g)}return this.ut=a,de(s,l),S}});var er="run_once/dead_letter_alert.yaml";function Fr(s,t,e){return[`- id: ${s}`,`  alias: ${JSON.stringify(t)}`,"  use_blueprint:",`    path: ${er}`,"    input:",`      phones: ["${e.id}"]`].join(`
`)}var je=class extends w{constructor(){super(...arguments);this.found=new x(this,()=>this.ask(),{again:()=>30})}static{this.styles=[...w.styles,W`
      :host {
        display: contents;
      }
      pre {
        white-space: pre;
      }
      select {
        flex: 1 1 180px;
        width: 0;
        max-width: 320px;
      }
    `]}render(){return d`${this.content()}`}content(){let{t:e}=this.app.locale,{result:o}=this;if(o&&"made"in o)return this.success(o.made,o.phone);let r=this.found.value;if(!r||r.alerts.some(a=>a.on))return u;let[n]=r.alerts;return _("warning",d`<p class="about">${e("offer.title")}</p>
        ${n?this.switchOn(n):this.choice(r.phones)} ${this.trouble()}`)}switchOn({name:e,entity_id:o}){let{api:r,locale:n}=this.app,a=()=>r.automation("turn_on",{entity_id:o});return d`<p>${n.t("offer.off",{name:e})}</p>
      ${this.press(n.t("offer.switch_on"),a)}`}choice(e){let{api:o,locale:r}=this.app,{t:n}=r,a=e.find(c=>c.id===this.chosenId)??e.find(c=>c.user_id===o.userId)??e[0];if(!a)return d`<p>${n("offer.no_phone")}</p>
        <p><a href="/config/blueprint/dashboard">${n("offer.blueprints")}</a></p>`;let i=({target:c})=>this.chosenId=c.value,l=c=>e.some(h=>h!==c&&h.name===c.name);return d`<p>${n("offer.text")}</p>
      <div class="buttons">
        <select aria-label=${n("offer.phone")} @change=${i}>
          ${e.map(c=>d`<option value=${c.id} .selected=${c===a}>
                ${A(c.name,l(c)&&c.model)}
              </option>`)}
        </select>
        ${this.press(n("offer.make"),()=>this.make(a))}
      </div>`}trouble(){let{result:e}=this;return!e||"made"in e?u:"error"in e?d`<p role="alert">${e.error}</p>`:d`<p role="alert">${this.app.locale.t("offer.yaml")}</p>
      <pre tabindex="0">${e.yaml}</pre>`}success({item_id:e},{name:o}){let{t:r}=this.app.locale,n=`/config/automation/edit/${encodeURIComponent(e??"")}`,a=d`<p role="status">${r("offer.made",{name:o})}</p>
      <p><a href=${n}>${r("offer.edit")}</a></p>`,i=Y("close",r("dismiss"),()=>this.result=void 0);return _("success",a,i)}press(e,o){let r=async()=>{this.result=void 0;try{await o()}catch(n){this.result={error:await this.app.api.explain(n)}}await this.found.refresh()};return this.action(e,r,"loud")}ask(){return this.app.api.ask("alerts",{})}async make(e){let{api:o,locale:r}=this.app,{alerts:n,free_id:a}=await this.ask();if(n.length)return;let i=r.t("offer.alias"),l={alias:i,use_blueprint:{path:er,input:{phones:[e.id]}}},c=await this.save(a,l);c&&await o.automation("trigger",{entity_id:c.entity_id}),this.result=c?{made:c,phone:e}:{yaml:Fr(a,i,e)}}async save(e,o){let{api:r}=this.app;if(!await r.editAutomation("POST",e,o))return;await r.automation("reload",{id:e});let n=(await this.ask()).alerts.find(a=>a.item_id===e);return n||await r.editAutomation("DELETE",e),n}};$([E()],je.prototype,"chosenId",2),$([E()],je.prototype,"result",2);k("run-once-alert-offer",je);var B=20,Br=250,tr;function ye({route:s},t){function e({target:o}){clearTimeout(tr),tr=setTimeout(()=>{o.isConnected&&Pe(Ee(),{q:o.value})},Br)}return d`<label class="search">
    ${C("magnify")}
    <input
      type="search"
      maxlength="255"
      aria-label=${t}
      placeholder=${t}
      .value=${s.params.q??""}
      @input=${e}
    />
  </label>`}function ve({route:s},t,e,o){let r=s.params[t]??"",a=o.some(([l])=>l===r)?o:[...o,[r,r]];return d`<select aria-label=${e} @change=${({target:l})=>Pe(s,{[t]:l.value})}>
    ${a.map(([l,c])=>d`<option value=${l} .selected=${l===r}>${c}</option>`)}
  </select>`}function pt(s,t){let{t:e,compare:o}=s.locale,r=t.map(n=>[n.scope,n.title]);return r.sort(([,n],[,a])=>o(n,a)),ve(s,"scope",e("automation"),[["",e("scope.all")],...r])}function jt({route:s},t,e){function o({target:r}){r.validity.valid&&Pe(s,{[t]:r.value})}return d`<label class="inline date">
    <small>${e}</small>
    <input
      type="date"
      min="2000-01-01"
      max="2999-12-31"
      .value=${s.params[t]??""}
      @change=${o}
    />
  </label>`}function or(s,t){return s>1?{page:String(s),as_of:t?.toString()}:{}}function J({route:s,locale:t},e,o,r=B){let n=M(s,r);if(e<=r&&!n)return u;let[a,i]=[n/r+1,Math.max(Math.ceil(e/r),1)];a>i&&queueMicrotask(()=>Pe(s,or(i,o)));let l=(f,m,y)=>{let g=P(s.tab,{...s.params,page:"",as_of:"",...or(y,o)}),v=y===a||y<1||y>i;return d`<a
      class="round"
      role="link"
      tabindex="0"
      href=${Ce(v?void 0:g)}
      aria-disabled=${v}
      aria-label=${m}
      title=${m}
      >${C(f)}</a
    >`},{t:c}=t,[h,p]=[Math.min(n+1,e),Math.min(n+r,e)];return d`<div class="pager">
    <small>${c("page.range",{from:h,to:p,total:e})}</small>
    ${l("page-first",c("page.first"),1)} ${l("chevron-left",c("page.previous"),a-1)}
    ${l("chevron-right",c("page.next"),a+1)} ${l("page-last",c("page.last"),i)}
  </div>`}var Nt=50,Dt=class extends w{constructor(){super(...arguments);this.automations=new x(this,()=>this.app.api.ask("automations",{}),{again:()=>30});this.diagnosis=new x(this,()=>this.app.api.ask("diagnose",{language:this.app.locale.language}),{costly:!0});this.switches=new fe(this,()=>this.automations.refresh())}content(){return d`<run-once-alert-offer .app=${this.app}></run-once-alert-offer>
      ${this.loaded(this.automations,({items:e,days:o})=>this.list(e,o))}`}list(e,o){let{locale:r,route:n}=this.app,{t:a,compare:i}=r;if(!e.length)return T("robot-outline",a("automations.none"),a("automations.create"));let l=this.onTop??=new Set(e.filter(st).map(g=>g.entity_id)),c=g=>+!l.has(g.entity_id),h=(n.params.q??"").trim().toLowerCase(),p=e.filter(g=>`${g.title} ${g.entity_id}`.toLowerCase().includes(h)).sort((g,v)=>c(g)-c(v)||i(g.title,v.title)),f=M(n,Nt),m=d`<p class="about">${a("start.title")}</p>
      <p>${a("start.text")}</p>`,y=N(p.slice(f,f+Nt),g=>g.entity_id,g=>this.row(g,o));return d`
      ${l.size?u:_("info",m)}
      <div class="filters">${ye(this.app,a("search.name"))}</div>
      ${p.length?d`<ul class="box">
              ${this.selectAll(p)} ${y}
            </ul>`:T("filter-outline",a("no_match"))}
      ${J(this.app,p.length,void 0,Nt)}
    `}selectAll(e){let{locale:o}=this.app,{t:r}=o,n=e.filter(h=>!Oe(o,h));if(n.length<2)return u;let a=n.every(h=>this.switches.isOn(h)),i=n.filter(h=>this.switches.isOn(h)===a),l=a?"all.off":"all.on",c=async()=>{await this.confirm({title:r(`${l}.title`,{count:i.length}),about:F(i.map(p=>p.title).join(", "),200),text:r(`${l}.text`),yes:r(`${l}.yes`),danger:a})&&await this.switches.turn(i,!a)};return d`<li class="with-switch">
      <div class="row">${R(r("all.select"),r("all.count",{count:n.length}))}</div>
      ${Ye(r("all.select"),a,()=>{c()})}
    </li>`}row(e,o){let{locale:r,status:n}=this.app,{t:a}=r,{entity_id:i,title:l,scope:c,counts:h,claims:p,obstacle:f}=e,m=Object.keys(h).length>0,y=n.scopes?.find(D=>D.scope===c)?.letters??0,v=(this.diagnosis.value?.findings??[]).find(D=>D.entity_id===i&&!D.stopped),b=st(e)||m?Re(r,e):void 0,O=R(l,H(i)==="script"&&a("script"),b,!p&&Oe(r,e));return d`<li class="with-switch">
      <a class="row wrapping" href=${pe("automations",i)}>
        ${O}
        ${f&&q(a(`cannot_run.${f}`),st(e)?"warning":"neutral")}
        ${v?q(v.title,"warning"):u}
        ${y?q(a("letters.count",{count:y}),"error"):u}
        ${m?rt(r,e,o):u}
      </a>
      ${this.switches.view(e)}
    </li>`}};k("run-once-automations",Dt);var Wr={closed:["electric-switch-closed","success"],open:["electric-switch","error"],half_open:["electric-switch","warning"],paused:["pause","warning"]};function It({state:s,paused:t}){return t||s!=="closed"}function rr({t:s,time:t},e){let{title:o,state:r,paused:n,failures:a,next_probe:i}=e,[l,c]=Wr[n?"paused":r];return[C(l,c),R(o,n&&s("state.paused"),!(n&&r==="closed")&&s(`state.${r}`),a>0&&s("failures",{count:a}),r==="open"&&!n&&i&&s("next_probe",{time:t(i)}))]}var Ut=class extends w{content(){let{status:t,locale:e,route:o}=this.app,{t:r,compare:n}=e;if(!t.breakers.length)return T("electric-switch-closed",r("breakers.none"),r("breakers.none.hint"));let a=t.breakers.toSorted((l,c)=>Number(It(c))-Number(It(l))||n(l.title,c.title)),i=M(o,B);return d`
      <ul class="box">
        ${N(a.slice(i,i+B),l=>l.name,l=>this.row(l))}
      </ul>
      ${J(this.app,a.length)}
    `}row(t){let{api:e,locale:o}=this.app,{t:r}=o,{name:n,title:a,state:i,paused:l,failures:c}=t,h=(m,y)=>this.action(m,y,"",`${m}: ${a}`),p=()=>e.resetBreaker(n),f=()=>e.ask("pause",{breaker:n,paused:!l});return d`<li class="row wrapping">
      ${rr(o,t)}
      <div class="buttons">
        ${i!=="closed"||c>0?h(r("reset"),p):u}
        ${h(r(l?"resume":"pause"),f)}
      </div>
    </li>`}};k("run-once-breakers",Ut);var Kr=["done","running","waiting",...Ze,"cancelled","discarded","replaced","switched_off","timed_out","released"],Mt=class extends w{constructor(){super(...arguments);this.history=new x(this,()=>this.load(),{again:()=>this.app.route.params.q?30:5});this.scopes=new x(this,()=>this.app.api.ask("history/scopes",{}),{costly:!0})}load(){let{api:e,route:o}=this.app,{scope:r,outcome:n,since:a,until:i,q:l,as_of:c}=o.params,h=o.params.duplicates?!0:void 0,p={scope:r,outcome:n,since:a,until:i,search:l,duplicates:h},f={offset:M(o,B),limit:B};return e.ask("history",{...p,...f,as_of:Number(c)||void 0})}content(){let{app:e}=this,{t:o,word:r}=e.locale,n=Kr.map(i=>[i,r("outcome",i)]),a=[["",o("duplicates.any")],["yes",o("duplicates.only")]];return d`
      <div class="filters">
        ${ye(e,o("search.key"))} ${pt(e,this.scopes.value?.items??[])}
        ${ve(e,"outcome",o("outcome"),[["",o("outcome.all")],...n])}
      </div>
      <div class="filters">
        ${jt(e,"since",o("history.since"))}
        ${jt(e,"until",o("history.until"))}
        ${ve(e,"duplicates",o("duplicates"),a)}
      </div>
      ${this.loaded(this.history,i=>this.list(i))}
    `}list({items:e,names:o,total:r,as_of:n}){let{app:a}=this,{t:i}=a.locale,l=Object.keys(a.route.params).length>0;return!r&&!l?T("history",i("history.none"),i("history.none.hint")):r?d`
      <ul class="box">
        ${N(e,c=>c.id,c=>Et(a,c,o))}
      </ul>
      ${J(a,r,n)}
    `:T("filter-outline",i("no_match"),i("history.limits"))}};k("run-once-history",Mt);var be=class{constructor(t){this.page=t;this.reports=[];this.forced=new WeakSet}get awaited(){return this.reports.some(t=>Ne(t)&&!t.progress?.setback)}async replay(t){this.start(t,"replay",await this.sendReplay(t.ids,!1),!0)}async replayDespiteDoubt(t){let e=await this.sendReplay(t.ids,!1);e.skipped.in_doubt&&(e=await this.sendReplay(e.skipped.in_doubt,!0)),this.start(t,"replay",e,!0)}async force(t){let e=await this.sendReplay(t.ids,!0);this.forced.add(t.ids),this.add(t,"replay",e,!0)}async resolve(t,e=!1){let o=await this.page.app.api.ask("letters/resolve",{ids:t.ids,resume:e});this.start(t,"resolve",o,e)}async discard(t){let e=await this.page.app.api.ask("letters/discard",{ids:t.ids});this.start(t,"discard",e,!1)}dismiss(t){this.reports=this.reports.filter(e=>e!==t),this.page.requestUpdate()}sendReplay(t,e){return this.page.app.api.ask("letters/replay",{ids:t,force:e})}start(t,e,o,r){this.reports=this.reports.filter(Ne),this.add(t,e,o,r)}add({name:t},e,o,r){let n={name:t,action:e,...o};this.reports=[n,...this.reports],r&&o.done.length&&(n.progress={pending:o.done,setback:null,closed:{},failed:[]},this.follow(n,n.progress)),this.page.requestUpdate()}async follow(t,e){for(;e.pending.length&&this.page.isConnected&&this.reports.includes(t);){let o=e.pending.slice(0,200),r=await this.page.app.api.ask("letters/progress",{ids:o,since:t.at}).catch(()=>{});r&&(Vr(e,r),e.pending=[...e.pending.slice(o.length),...r.pending],this.page.requestUpdate()),r?.pending.length!==0&&await new Promise(n=>setTimeout(n,700))}}};function Ne(s){return!!s.progress?.pending.length}function Vr(s,t){s.setback=t.setback??s.setback;for(let[e,o]of Object.entries(t.closed))s.closed[e]=(s.closed[e]??0)+o;for(let e of t.failed){let o=s.failed.find(r=>r.reason===e.reason&&r.obstacle===e.obstacle);o?o.ids=[...o.ids,...e.ids]:s.failed.push(e)}}var Gr=["in_doubt","replaced","done_since","pair","touched","conditions"];function Qr({reason:s,obstacle:t}){return s==="in_doubt"?s:t==="conditions"?t:void 0}function Ht(s,t,e,o){if(t.forced.has(e.ids))return u;let{t:r}=s.app.locale,n=async()=>{await s.confirm({title:r("confirm.force",{count:e.ids.length}),about:e.name,text:r("explain.force"),warning:r(`force.${o}`),yes:r("force"),danger:!0})&&await t.force(e)};return s.action(r("force"),n,"filled danger")}function ut(s,t){return d`<div class="reports" role="status" tabindex="-1">
    ${N(t.reports,e=>e,e=>Yr(s,t,e))}
  </div>`}function Yr(s,t,e){let{locale:o}=s.app,{t:r,word:n}=o,{name:a,action:i,done:l,progress:c}=e,h=(y,g,v)=>d`<p>${y}</p>
      ${v&&Ht(s,t,{name:a,ids:g},v)}`,p=Object.entries(e.skipped).map(([y,g])=>{let v={pair:e.calls,touched:e.touches}[y]?.join("; ")??"",b=`${r(`skipped.${i}`,{count:g.length})} ${n("why",y)} ${v}`,O=Gr.find(ee=>ee===y),D=d`<p><a href=${P("breakers")}>${r("open.breakers")}</a></p>`;return[h(b,g,O),y==="breaker"?D:u]}),f=(c?.failed??[]).map(y=>{let g=r("replay.failed",{count:y.ids.length,error:ie(o,y)});return h(g,y.ids,Ne(e)?void 0:Qr(y))}),m=i!=="replay"&&!c&&l.length?d`<p>${r(`done.${i}`,{count:l.length})}</p>`:u;return _(Jr(e),d`<p class="about">${a}</p>
      ${m} ${c&&Zr(s,c,l.length)} ${f} ${p}`,Y("close",r("dismiss"),()=>t.dismiss(e)))}function Zr(s,{pending:t,setback:e,closed:o},r){let{locale:n}=s.app,{t:a}=n,i=r-t.length,{done:l=0,...c}=o,h=Object.values(c).reduce((f,m)=>f+m,0),p=a("replay.running",{count:r,ended:i});return[t.length?d`<p>${p}</p>
          <progress aria-label=${p} max=${r} value=${i}></progress>`:u,t.length&&e?d`<p>${a("replay.setback",{error:ie(n,e)})}</p>`:u,l?d`<p>${a("replay.done",{count:l})}</p>`:u,h?d`<p>${a("replay.closed",{count:h})}</p>`:u]}function Jr(s){return s.progress?.failed.length?"error":Object.keys(s.skipped).length?"warning":Ne(s)?s.progress?.setback?"warning":"info":"success"}var zt=class extends w{constructor(){super(...arguments);this.settling=new be(this);this.groups=new x(this,()=>this.load())}async load(){let{api:e,route:o}=this.app,{scope:r,reason:n,q:a,as_of:i}=o.params,l={scope:r,reason:n,search:a,as_of:Number(i)||void 0,offset:M(o,B),limit:B};if(!r||!n)return{...await e.ask("letters/groups",l),search:a};let c=await e.ask("letters",l),h=c.items[0]?.title;return{...c,search:a,items:h?[{...c,scope:r,reason:n,title:h}]:[]}}content(){let{app:e}=this,{t:o}=e.locale,r=Ze.map(a=>[a,o(`outcome.${a}`)]),n=d`<div class="filters">
      ${ye(e,o("search.key"))} ${pt(e,e.status.scopes??[])}
      ${ve(e,"reason",o("reason"),[["",o("reason.all")],...r])}
    </div>`;return d`
      ${e.status.letters?n:u} ${ut(this,this.settling)}
      ${this.loaded(this.groups,a=>this.list(a))}
    `}list(e){let{t:o}=this.app.locale;return e.total?d`
      ${N(e.items,r=>`${r.reason}/${r.scope}`,r=>this.group(r,e))}
      ${J(this.app,e.total,e.as_of)}
    `:this.app.status.letters?T("filter-outline",o("no_match")):T("check-circle-outline",o("letters.none"),o("letters.none.hint"))}group(e,o){let{locale:r,route:n}=this.app,{t:a,word:i}=r,{scope:l,reason:c,title:h,total:p,items:f}=e,m=P("letters",{scope:l,reason:c,q:o.search}),y=p>f.length&&!(n.params.scope&&n.params.reason),g=(v,b="")=>this.action(a(`all.${v}`),()=>this.settle(v,e,o),b);return d`<section class="box" aria-label=${A(h,i("outcome",c))}>
      <div class="head">
        <h2>${R(h,a("letters.count",{count:p}))}</h2>
        ${me(r,c)}
      </div>
      <ul>
        ${N(f,v=>v.id,v=>this.row(v))}
      </ul>
      ${p>1?d`<div class="buttons foot">
              ${y?d`<a href=${m}>${a("letters.show_all",{count:p})}</a>`:u}
              ${g("replay","filled")} ${g("resolve")} ${g("discard","danger")}
            </div>`:u}
    </section>`}row(e){let{locale:o}=this.app,{t:r,time:n}=o,[a,i]=[ue(e.key),n(e.created_at)];return d`<li>
      <a class="row" href=${pe("letters",e.id)}>
        ${R(a??i,a&&i,ie(o,e))}
        ${e.retrying?q(r("retrying"),"info"):u} ${C("chevron-right")}
      </a>
    </li>`}async settle(e,o,{search:r,as_of:n}){let{api:a,locale:i}=this.app,{t:l,word:c}=i,{scope:h,reason:p,title:f}=o,{ids:m}=await a.ask("letters/select",{scope:h,reason:p,search:r,as_of:n});if(!m.length)return;let y=A(f,c("outcome",p),r&&`“${r}”`),g=e==="replay"&&p==="in_doubt";await this.confirm({title:l(`confirm.${e}`,{count:m.length}),about:y,text:l(`explain.${e}`),warning:g?l("warn.in_doubt"):void 0,yes:l(e),danger:e==="discard"})&&await this.settling[e]({name:y,ids:m})}};k("run-once-letters",zt);function sr(s,t,e,o){let{locale:r}=s.app,{t:n,word:a,number:i}=r,l={name:o,ids:[e.id]},c=e.reason==="in_doubt",h=c?Xr:es,p=d`<pre tabindex="0" role="group" aria-label=${n("payload")}>
${e.payload}</pre>`;return d`<section class="box padded" aria-label=${n("letter")}>
    <h2>${n(c?"doubt.question":"letter")}</h2>
    <p>${a("meaning",e.reason)} ${e.retrying?n("retrying.hint"):u}</p>
    ${Xe([[n("step"),e.step&&Je(r,e.step)],[n(e.first_error?"latest_error":"error"),ie(r,e)],[n("reply"),e.reply],[n("first_error"),e.first_error],[n("repeats"),e.repeats.join("; ")||null],[n("attempts"),i(e.attempts)],[n("instance"),e.instance]])}
    ${e.payload?p:u}
    ${e.payload_cut?d`<p class="hint">${n("payload.cut")}</p>`:u}
    ${e.replayable?u:d`<p class="hint">${n("why.not_replayable")}</p>`}
    ${t.awaited?u:h(s,t,e,l)}
  </section>`}function Xr(s,t,e,o){let{t:r}=s.app.locale,n=(h,p,f,m)=>d`<div>${s.action(h,f,m)} <small>${p}</small></div>`,a=e.has_rest&&e.replayable,i=r(a?"doubt.happened.resume":"doubt.happened.effect"),l=r(e.resumes?"doubt.not.effect":"doubt.not.restart"),c=()=>t.replayDespiteDoubt(o);return d`<div class="choices">
    ${n(r("doubt.happened"),i,()=>t.resolve(o,a),"filled")}
    ${e.replayable?n(r("doubt.not"),l,c,"filled"):u}
    ${n(r("doubt.forget"),r("explain.discard"),()=>t.discard(o),"filled danger")}
  </div>`}function es(s,t,e,o){let{t:r}=s.app.locale,n=l=>async()=>{await s.confirm({title:r(`confirm.${l}`,{count:1}),about:o.name,text:r(`explain.${l}`),yes:r(l),danger:l==="discard"})&&await t[l](o)},a=s.action(r("replay"),()=>t.replay(o),"loud"),i=e.obstacle==="conditions"&&!t.reports.length;return d`<div class="buttons">
    ${e.replayable?a:u}
    ${e.replayable&&i?Ht(s,t,o,"conditions"):u}
    ${s.action(r("resolve"),n("resolve"))}
    ${s.action(r("discard"),n("discard"),"danger")}
  </div>`}var we=s=>s?d`<small>${s}</small>`:u;function nr(s,t,{letter:e,duplicates:o,names:r={}},n){let{locale:a}=s,{t:i}=a,{steps:l,trigger:c,waiting:h,last_duplicate:p}=t,f=o.map(b=>rs(s,b,r));p&&!o.some(b=>b.at===p.at)&&f.push(ar(s,p,r));let m=[...l.map(b=>{let O=[Wo(s,b,n),St(b.targets,r)];return ts(a,b,O.filter(Boolean).join(": "),t.attempts>1)}),...h?[]:[os(a,t,e)],...f].sort((b,O)=>Date.parse(b.at)-Date.parse(O.at)),y=c?ge(s,c,r):i("arrived"),g=[{at:t.at,tone:"neutral",text:y,details:we(c&&i("started"))},...m],v=t.duplicates-f.length;if(v>0&&g.push({tone:"neutral",text:i("duplicates.more",{count:v})}),h){let[b,O]=it(s,h,r);g.push({tone:"info",text:b,details:we(O)})}return d`<ol class="timeline">
    ${g.map(({at:b,tone:O,text:D,details:ee})=>d`<li class=${O}>
          <span>${D}</span>
          ${b?d`<time datetime=${b}>${a.exactTime(b)}</time>`:u} ${ee}
        </li>`)}
  </ol>`}function ts(s,t,e,o){let{t:r,word:n}=s,a=o&&r("attempt.number",{number:t.attempt});return{at:t.at,tone:he(t.result),text:e,details:we(A(a,n("result",t.result),t.error,Je(s,t)))}}function os({word:s},t,e){let{updated_at:o,error:r,steps:n}=t,a=e?.resolution==="resolved"?e.resolution:t.outcome,i=!r||n.some(l=>l.error?.startsWith(r));return{at:o,tone:he(a),text:s("outcome",a),details:we(!i&&r)}}function ar(s,t,e){let{at:o,trigger:r,why:n,until:a=null}=t,{t:i}=s.locale,l=r&&ge(s,r,e);return{at:o,tone:"neutral",text:l?i("duplicate.named",{event:l}):i("duplicate.stopped"),details:we(n&&at(s,{why:n,until:a}))}}function rs(s,t,e){let{locale:o}=s,{winner:r,refused:n,same_data:a,why:i="same_key"}=t,l=ar(s,{...t,at:n.at},e),{t:c,exactTime:h}=o,p=et(o,[c("duplicate.first"),c("duplicate.this")],[r,n],[[c("time"),m=>m.at&&h(m.at)],[c("trigger"),m=>m.trigger],[c("trigger_id"),m=>m.trigger_id],[c("context"),m=>m.context_id],[c("digest"),m=>m.data_digest],[c("instance"),m=>m.instance]]),f=i==="same_key"&&n.data_digest&&!a;return{...l,details:d`${l.details} ${we(!!f&&c("duplicate.different"))}
      <details>
        <summary>${c("compare")}</summary>
        ${p}
      </details>`}}var ss=100,qt=class extends w{constructor(){super(...arguments);this.settling=new be(this);this.story=new x(this,()=>this.load(),{again:({operation:e})=>e?.waiting?1:10});this.actionNames=new x(this,()=>this.app.api.actionNames(),{costly:!0})}async load(){let{api:e,route:o}=this.app,r=await e.ask("operation",{operation:o.id??""}),n=(r.operation??r.letter)?.origin;return{...r,hasTrace:!!n&&await e.hasTrace(n)}}content(){return this.loaded(this.story,e=>this.show(e))}show(e){let{locale:o}=this.app,{t:r,word:n,time:a}=o,{operation:i,letter:l}=e,c=i??l;if(!c)return T("history",r("operation.gone"),r("history.limits"));let{title:h,scope:p,origin:f}=c,m=i?lt(i):ue(c.key),y=i?.at??l?.created_at??"",g=i?.outcome??l?.resolution??l?.reason??"",v=A(h,m&&F(m,ss),a(y));return d`
      <section class="box padded">
        <div class="head">
          <h2>${h}</h2>
          ${me(o,g)}
        </div>
        ${m?Xe([[r("key"),m]]):u}
        <p class="links">
          ${f&&e.hasTrace?tt(r("open.trace"),f):u}
          ${f&&ot(o,f)}
          <a href=${P("history",{scope:p})}>${r("open.history")}</a>
        </p>
      </section>
      ${l&&!l.resolution?sr(this,this.settling,l,v):u}
      ${ut(this,this.settling)}
      <section class="box padded" aria-labelledby="timeline">
        <h2 id="timeline">${r("timeline")}</h2>
        ${i?nr(this.app,i,e,this.actionNames.value):d`<p>${n("outcome",g)}</p>
                <p class="hint">${r("timeline.none")}</p>`}
      </section>
    `}};k("run-once-operation",qt);var ns=5,ht=class extends w{constructor(){super(...arguments);this.webhooks=new x(this,()=>this.app.api.ask("webhooks",{}),{again:()=>ns})}content(){let{t:e}=this.app.locale;return this.loaded(this.webhooks,({items:o})=>o.length?d`<p class="hint">${e("webhooks.secret")}</p>
        ${o.map((r,n)=>this.box(r,this.titleOf(r,o),n))}`:T("webhook",e("webhooks.none"),e("webhooks.none.hint")))}titleOf({name:e,entity_id:o},r){let n=[...new Set(r.filter(a=>a.name===e).map(a=>a.entity_id))];return n.length>1?`${e} (${String(n.indexOf(o)+1)})`:e}box(e,o,r){let{t:n}=this.app.locale,{item_id:a,forwards_to:i}=e,l=A(!e.enabled&&n(e.valid?"webhook.off":"webhook.invalid"),i&&n("webhook.forwards",{to:F(i,60)}),n(e.local_only?"webhook.local":"webhook.anywhere"),n(e.has_secret?"webhook.signed":"webhook.unsigned")),c=a&&`/config/automation/edit/${encodeURIComponent(a)}`;return d`<section class="box padded" aria-label=${o}>
      <h2>${c?d`<a href=${c}>${o}</a>`:o}</h2>
      <p class="hint">${l}</p>
      ${this.addresses(e,r)} ${this.lastRequests(e)}
    </section>`}addresses({url:e,path:o,cloud_id:r,cloud_url:n,local_only:a},i){let{t:l}=this.app.locale,c=this.address(`own-${i}`,l("address"),e??location.origin+o);if(!r)return e?c:d`${c}
        <p class="hint">${l("webhook.no_url")} ${a?"":l("webhook.no_cloud")}</p>`;let h=async()=>{await this.app.api.createCloudAddress(r),await this.webhooks.refresh()},p=n?this.address(`cloud-${i}`,l("webhook.cloud"),n):d`<p>${this.action(l("webhook.cloud.create"),h,"filled")}</p>`;return d`${p} ${e?c:u}`}address(e,o,r){let{t:n}=this.app.locale,a=n(this.copied===r?"copied":"copy");return d`<div role="group" aria-label=${o}>
      <label class="hint" for=${e}>${o}</label>
      <div class="inline">
        <input id=${e} class="code" readonly .value=${r} />
        ${z(a,()=>this.copy(e),{look:"filled"})}
      </div>
    </div>`}lastRequests({last:{taken_at:e,refused_at:o,refusal:r}}){let{t:n,time:a,word:i}=this.app.locale,l=e?n("webhook.taken",{time:a(e)}):n("webhook.quiet");if(!o||!r)return d`<p class="hint">${l}</p>`;let c=`${n("webhook.refused",{time:a(o)})} ${i("webhook.refusal",r)}`;return e&&new Date(e)>new Date(o)?d`<p class="hint">${l} ${c}</p>`:d`${_("warning",c)} ${e?d`<p class="hint">${l}</p>`:u}`}copy(e){let o=this.renderRoot.querySelector(`#${e}`);o?.select(),document.execCommand("copy")&&(this.copied=o?.value)}};$([E()],ht.prototype,"copied",2);k("run-once-webhooks",ht);var mt=class{constructor(t,e=()=>t.requestUpdate()){this.host=t;this.onChange=e;this.round=0;this.show=t=>{this.value=t,this.onChange()};this.subscribe=()=>{if(!this.connection?.connected)return;let t=this.round,e={resubscribe:!1};this.connection.subscribeMessage(this.show,{type:"run_once/subscribe"},e).then(o=>{t===this.round?this.unsubscribe=o:ir(o)},()=>{t===this.round&&(this.show({problem:"closed"}),this.timer=setTimeout(this.subscribe,3e3))})};this.lost=()=>{this.forget(),this.show({problem:"disconnected"})};t.addController(this)}hostConnected(){this.hostUpdate()}hostUpdate(){this.connection||!this.host.hass||!this.host.isConnected||(this.connection=this.host.hass.connection,this.connection.addEventListener("ready",this.subscribe),this.connection.addEventListener("disconnected",this.lost),this.subscribe())}hostDisconnected(){this.connection?.removeEventListener("ready",this.subscribe),this.connection?.removeEventListener("disconnected",this.lost),this.connection=void 0,ir(this.unsubscribe),this.forget()}forget(){clearTimeout(this.timer),this.unsubscribe=void 0,this.round++}};function ir(s){s?.().catch(()=>{})}var lr=W`
  :host {
    display: flex;
    flex-direction: column;
    height: calc(100dvh - var(--safe-area-inset-top, 0px) - var(--safe-area-inset-bottom, 0px));
    color: var(--primary-text-color);
    --bar: var(--header-height, 56px);
  }
  header, nav { display: flex; height: var(--bar); background: var(--app-header-background-color); }
  header {
    display: grid;
    flex: none;
    grid-template-columns: 1fr auto 1fr;
    padding: 0 12px;
    border-bottom: 1px solid var(--divider-color);
    color: var(--app-header-text-color);
  }
  .title { display: flex; gap: 12px; align-items: center; }
  header .round { color: inherit; }
  h1 { font-size: var(--ha-font-size-xl, 20px); font-weight: normal; white-space: nowrap; }
  nav { height: 100%; }
  nav a {
    position: relative;
    display: flex;
    gap: 8px;
    align-items: center;
    padding: 0 16px;
    color: inherit;
    text-decoration: none;
    white-space: nowrap;
    outline-offset: -2px;
  }
  nav a[aria-current="page"] { box-shadow: inset 0 -2px var(--primary-color); }
  nav a[aria-current="page"] ha-icon { color: var(--primary-color); }
  .tally {
    min-width: 20px;
    padding: 0 6px;
    border-radius: 10px;
    background: var(--error-color);
    color: white;
    font-size: 12px;
    line-height: 20px;
    text-align: center;
  }
  main { flex: 1; overflow-y: auto; outline: none !important; }
  .page { max-width: 860px; margin: 0 auto; padding: 16px; }

  @media (max-width: 1240px) {
    :host(:not([narrow])) nav ha-icon { display: none; }
    nav a { padding: 0 8px; }
  }
  @media (max-width: 1040px) {
    :host(:not([narrow])) h1 { position: absolute; clip-path: inset(50%); }
  }
  :host([narrow]) nav {
    position: fixed;
    height: var(--bar);
    inset: auto 0 var(--safe-area-inset-bottom, 0px);
    border-top: 1px solid var(--divider-color);
  }
  :host([narrow]) nav a { flex: 1; flex-direction: column; gap: 0; justify-content: center; }
  :host([narrow]) .name { font-size: 12px; }
  :host([narrow]) .tally { position: absolute; top: 4px; left: calc(50% + 4px); }
  :host([narrow]) main { margin-bottom: var(--bar); }
  :host([narrow]) .page { padding: 8px; }
  @media (max-width: 500px) {
    .name { position: absolute; width: 1px; overflow: hidden; clip-path: inset(50%); }
  }
`;var as={automations:"shield-check-outline",history:"history",letters:"email-alert-outline",breakers:"electric-switch",webhooks:"webhook"};function is(s){let{tab:t,id:e}=s.route;switch(t){case"automations":return e?d`<run-once-automation .app=${s}></run-once-automation>`:d`<run-once-automations .app=${s}></run-once-automations>`;case"history":case"letters":return e?d`<run-once-operation .app=${s}></run-once-operation>`:t==="history"?d`<run-once-history .app=${s}></run-once-history>`:d`<run-once-letters .app=${s}></run-once-letters>`;case"breakers":return d`<run-once-breakers .app=${s}></run-once-breakers>`;case"webhooks":return d`<run-once-webhooks .app=${s}></run-once-webhooks>`}}var X=class extends I{constructor(){super(...arguments);this.narrow=!1;this.place=Ee();this.hasWebhooks=!1;this.status=new mt(this);this.address=location.href;this.scrollRestored=!1;this.followAddress=()=>{!ho()||this.address===location.href||(this.address=location.href,this.place=Ee(),this.scrollRestored=!1)}}static{this.styles=[nt,lr]}connectedCallback(){super.connectedCallback(),this.followAddress(),window.addEventListener("location-changed",this.followAddress),window.addEventListener("popstate",this.followAddress)}disconnectedCallback(){super.disconnectedCallback(),window.removeEventListener("location-changed",this.followAddress),window.removeEventListener("popstate",this.followAddress)}restoreScroll(){this.scrollRestored||(this.scrollRestored=!0,this.main?.scrollTo(0,history.state?.runOnceScroll??0))}saveScroll(){let e={...history.state,runOnceScroll:this.main?.scrollTop};history.replaceState(e,"")}willUpdate(e){if(e.has("hass")&&this.hass){let o=Do(this.hass);this.user={locale:o,api:new Qe(this.hass,o)}}(e.has("hass")||e.has("place"))&&this.lookForWebhooks()}async lookForWebhooks(){let e=await this.user?.api.ask("webhooks",{}).catch(()=>{});e&&(this.hasWebhooks=e.items.length>0)}isShown(e){let o=this.status.value;return e===this.place.tab?!0:e==="breakers"?o?.problem===null&&o.breakers.length>0:e!=="webhooks"||this.hasWebhooks}updated(e){e.get("place")&&document.activeElement===document.body&&this.main?.focus()}render(){if(!this.user)return u;let{t:e}=this.user.locale;return d`
      <header>
        <div class="title">
          ${this.place.id?this.backButton(e("back")):this.menuButton()}
          <h1>${this.narrow?e(this.place.tab):"Run Once"}</h1>
        </div>
        <nav>
          ${_t.filter(o=>this.isShown(o)).map(o=>this.tabLink(o,e(o)))}
        </nav>
      </header>
      <main tabindex="-1" @click=${this.saveScroll} @page-loaded=${this.restoreScroll}>
        <div class="page">${this.page(this.user)}</div>
      </main>
    `}page(e){let o=this.status.value;if(!o)return u;if(o.problem!==null)return Io(e.locale,o.problem,!0);let r=this.place;return uo(`${r.tab}/${r.id??""}`,is({...e,status:o,route:r}))}menuButton(){return d`<ha-menu-button .hass=${this.hass} .narrow=${this.narrow}></ha-menu-button>`}backButton(e){let{from:o}=history.state??{};return o?Y("arrow-left",e,()=>history.back()):d`<a class="round" href=${P(this.place.tab)} aria-label=${e}>
      ${C("arrow-left")}
    </a>`}tabLink(e,o){let r=this.status.value,n=e==="letters"&&r?.problem===null?r.letters:0;return d`<a
      href=${P(e)}
      title=${o}
      aria-current=${e===this.place.tab?"page":"false"}
    >
      ${C(as[e])} <span class="name">${o}</span>
      ${n?d`<span class="tally">${n>99?"99+":n}</span>`:u}
    </a>`}};$([L({attribute:!1,hasChanged:(e,o)=>go(o,e)})],X.prototype,"hass",2),$([L({type:Boolean,reflect:!0})],X.prototype,"narrow",2),$([E()],X.prototype,"place",2),$([E()],X.prototype,"hasWebhooks",2),$([ao("main")],X.prototype,"main",2);k("run-once-panel",X);
